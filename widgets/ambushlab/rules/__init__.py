"""The rulebook. Read it in this order: dice, creature, scenario, detection, variants, surprise,
initiative, turns, attacks, and fight, which plays them all out. Each rule is stated once, here.
"""
