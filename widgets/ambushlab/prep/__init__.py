"""All that a GM enters: her party, tonight's encounter and the fight in progress, with Undo."""
