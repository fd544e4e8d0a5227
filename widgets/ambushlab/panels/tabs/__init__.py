"""The dashboard's tabs, one to a module."""
