"""What a page shows and edits: the scene, its sliders, its curves and advice on it."""
