"""The model: a scenario goes in, exact odds or one rolled fight come out. No I/O and no widgets."""
