"""The damage of one turn of attacks."""

from functools import lru_cache

from ambushlab.exact.tally import Tally, all_of, one_of, save_tally, tally
from ambushlab.model.dice import Dice
from ambushlab.rules.attacks import Result, Swing


@lru_cache(maxsize=2048)
def turn_tally(swings: tuple[Swing, ...], hit_points: int, sneak_attack_left: bool = True) -> Tally:
    """However the first attack goes: what it deals, and then the rest of the turn."""
    if not swings:
        return tally(Dice(), hit_points)
    swing, options = swings[0], []
    for result, chance in _results(swing).items():
        damage, left = swing.deals(result, sneak_attack_left)
        parts = [tally(damage, hit_points), turn_tally(swings[1:], hit_points, left)]
        if swing.save and result != "miss":
            parts.append(save_tally(swing.save, hit_points))
        options.append((chance, all_of(parts)))
    return one_of(options)


def _results(swing: Swing) -> dict[Result, float]:
    chances: dict[Result, float] = {}
    for total, chance in swing.roll.chances.items():
        result = swing.result(total - swing.roll.modifier)
        chances[result] = chances.get(result, 0) + chance
    return chances
