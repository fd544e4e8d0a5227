"""The seven lessons' interactive steps, a module to a lesson. Their prose is in the notebooks."""

from ambushlab.course.lesson import Lesson

__all__ = ["Lesson"]
