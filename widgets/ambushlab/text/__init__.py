"""Reading what people type, and writing numbers and tables. Nothing here knows a rule."""
