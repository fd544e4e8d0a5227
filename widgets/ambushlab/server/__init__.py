"""Serves the notebooks through Voila, to one GM or to a club."""

from ambushlab.server.app import MAX_VISITORS, serve

__all__ = ["MAX_VISITORS", "serve"]
