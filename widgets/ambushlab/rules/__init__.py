"""The rulebook. Start with ambush.py, which is the whole ambush in five steps.

The other files hold the details of those steps: stealth, noticing, initiative, turns and attacks.
Each rule is stated once, here, and every engine asks for it.
"""
