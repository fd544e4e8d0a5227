"""The damage of one turn of attacks."""

from functools import lru_cache

from ambushlab.exact.tally import Tally, all_of, mixture, save_tally, tally
from ambushlab.model.dice import Dice
from ambushlab.rules.attacks import Result, Swing


@lru_cache(maxsize=2048)
def turn_tally(swings: tuple[Swing, ...], hit_points: int, *, sneak_attack_left: bool = True) -> Tally:
    """For each result of the first attack, adds what it deals to the rest of the turn."""
    if not swings:
        return tally(Dice(), hit_points)
    swing, later_swings = swings[0], swings[1:]
    options = []
    for result, chance in _chance_of_each_result(swing).items():
        damage, left_after = swing.deals(result, sneak_attack_left)
        dealt = [
            tally(damage, hit_points),
            turn_tally(later_swings, hit_points, sneak_attack_left=left_after),
        ]
        if swing.save and result != "miss":
            dealt.append(save_tally(swing.save, hit_points))
        options.append((chance, all_of(dealt)))
    return mixture(options)


def _chance_of_each_result(swing: Swing) -> dict[Result, float]:
    chances: dict[Result, float] = {}
    for total, chance in swing.roll.chances.items():
        die = total - swing.roll.modifier
        result = swing.result(die)
        chances[result] = chances.get(result, 0) + chance
    return chances
