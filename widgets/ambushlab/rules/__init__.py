"""The rulebook. Read it in this order: dice, creature, scenario, detection, parts, variants, surprise,
initiative, turns, attacks, and fight, which plays them all out. Each rule is stated once, here.

whole_fight adds what a fight to the end needs. The rules of other games are in games/, one file for each.
"""
