"""Fits a monster's turn to the model's "n identical attacks"."""

from .stat_block import Attack, StatBlock, read_attack

# Archers by trade. Everyone else who can fights in melee.
ARCHERS = {"Scout", "Sprite"}


def best_turn(block: StatBlock) -> list[Attack]:
    """The melee turn that deals the most if every attack hits; of equals, the surest, then the first."""
    attacks = {name: attack for name, text in block.actions.items() if (attack := read_attack(name, text))}
    named = block.multiattack + [[name] for name in attacks]
    # The database says "Claws" where the action is "Claw", and the reverse.
    singular = {name.removesuffix("s"): attack for name, attack in attacks.items()}
    turns = [
        [singular[key] for name in turn if (key := name.removesuffix("s")) in singular] for turn in named
    ]
    melee = block.name not in ARCHERS

    def merit(turn: list[Attack]) -> tuple[bool, int, int]:
        return all(a.melee == melee for a in turn), total(turn), min(a.bonus for a in turn)

    return max(filter(None, turns), key=merit, default=[])


def as_identical(turn: list[Attack]) -> list[Attack]:
    """Repeats of one of the turn's attacks, no more than it makes, that come closest to its damage."""
    repeats = ([attack] * times for times in range(len(turn), 0, -1) for attack in turn)
    return min(repeats, key=lambda repeat: abs(total(repeat) - total(turn)))


def total(turn: list[Attack]) -> int:
    return sum(attack.average for attack in turn)
