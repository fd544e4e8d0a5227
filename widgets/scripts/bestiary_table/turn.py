"""Picks a monster's turn in melee and at range."""

from .attack import Attack
from .stat_block import StatBlock

# Archers by trade. Everyone else fights in melee unless the GM switches.
ARCHERS = {"Scout", "Sprite"}


def turns(block: StatBlock) -> tuple[list[Attack], list[Attack]]:
    """Its usual turn, and the one for its other way of fighting. Either may be empty."""
    melee, ranged = _best(block, ranged=False), _best(block, ranged=True)
    return (ranged, melee) if block.name in ARCHERS else (melee, ranged)


def most_damage(turn: list[Attack]) -> int:
    """The printed averages, if every attack hits and every save fails."""
    return sum(attack.hit.printed + attack.on_failed_save.printed for attack in turn)


def _best(block: StatBlock, ranged: bool) -> list[Attack]:
    """The turn that deals the most; of equals, the surest, then the first."""
    # The database says "Claws" where the action is "Claw", and the reverse.
    harmful = [attack for attack in block.attacks if most_damage([attack])]
    usable = {attack.name.removesuffix("s"): attack for attack in harmful if attack.ranged == ranged}
    known = {attack.name.removesuffix("s") for attack in harmful}
    multiattack = block.multiattack
    if ranged and block.ranged_multiattack is not None:
        multiattack = block.ranged_multiattack
    options = []
    for option in multiattack:
        names = [key for name in option if (key := name.removesuffix("s")) in known]
        if names and all(name in usable for name in names):
            options.append([usable[name] for name in names])
    options += [[attack] for attack in usable.values()]
    return max(options, key=lambda turn: (most_damage(turn), min(a.bonus for a in turn)), default=[])
