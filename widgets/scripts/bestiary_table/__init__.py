"""Extracts ambushlab/formats/bestiary.jsonl from two pinned data packages. See docs/monsters.md."""
