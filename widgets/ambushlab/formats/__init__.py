"""Text in and out: scenario files, links, reports and the bestiary."""
