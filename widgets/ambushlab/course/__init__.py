"""The lessons' steps, a module to a lesson. Their prose and their scenes are in the notebooks."""

from ambushlab.course.lesson import Lesson

__all__ = ["Lesson"]
