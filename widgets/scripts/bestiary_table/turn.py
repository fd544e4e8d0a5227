"""Picks a monster's turn in melee and at range."""

from .attack import Attack
from .stat_block import StatBlock

# Archers by trade. Everyone else fights in melee unless the GM switches.
ARCHERS = {"Scout", "Sprite"}


def turns(block: StatBlock) -> tuple[list[Attack], list[Attack]]:
    """Its usual turn, and the one for its other way of fighting. Either may be empty."""
    melee = _best(block, ranged=False)
    ranged = _best(block, ranged=True)
    return (ranged, melee) if block.name in ARCHERS else (melee, ranged)


def most_damage(turn: list[Attack]) -> int:
    """The printed averages, if every attack hits and every save fails."""
    return sum(attack.hit.printed + attack.on_failed_save.printed for attack in turn)


def _best(block: StatBlock, *, ranged: bool) -> list[Attack]:
    """The turn that deals the most; of equals, the surest, then the first."""
    harmful = [attack for attack in block.attacks if most_damage([attack])]
    harmful_names = {_singular(attack.name) for attack in harmful}
    usable = {_singular(attack.name): attack for attack in harmful if attack.ranged == ranged}
    multiattack = block.multiattack
    if ranged and block.ranged_multiattack is not None:
        multiattack = block.ranged_multiattack
    options = []
    for actions in multiattack:
        names = [name for name in map(_singular, actions) if name in harmful_names]
        if names and all(name in usable for name in names):
            options.append([usable[name] for name in names])
    options += [[attack] for attack in usable.values()]
    return max(options, key=_damage_then_sureness, default=[])


def _damage_then_sureness(turn: list[Attack]) -> tuple[int, int]:
    return most_damage(turn), min(attack.bonus for attack in turn)


def _singular(name: str) -> str:
    """The database says "Claws" where the action is "Claw", and the reverse."""
    return name.removesuffix("s")
