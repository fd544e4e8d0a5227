"""The third door, Tonight's game: set it up, hear the verdict, and run it."""
