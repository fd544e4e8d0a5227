"""The widgets. A panel is a function from a live scene to a widget that follows it."""
