"""Every figure that is reported, counted over every fight."""

from collections import defaultdict

from tests.rules.referee.dice import chance, chances
from tests.rules.referee.opening import turns
from tests.rules.referee.other_games import fights
from tests.rules.referee.sheets import games, roster, rules, sides
from tests.rules.referee.stakes import stake, volley

OUTCOMES = ("clean", "partial", "spoiled", "reversed")


def outcome(acting, ambushers, defenders):
    """The outcome and the head start, given who acts in each turn."""
    by_side = [c.side for c in acting]
    head_start = by_side.index("defenders")
    if head_start:
        return "clean" if head_start >= sum(not a.in_reserve for a in ambushers) else "partial", head_start
    early = {c.id for c in acting[: by_side.index("ambushers")]}
    return "reversed" if len(early) == len(defenders) else "spoiled", 0


def judge(creatures, rule):
    ambushers, defenders = sides(creatures)
    targets = [d for d in defenders if d.hit_points and not rule.game]
    seen = defaultdict(lambda: defaultdict(float))
    for p, hidden, unaware, surprised, order in fights(ambushers, defenders, rule):
        played = list(turns(order, surprised, rule))
        acting = [c for _, c, acts in played if acts]
        how, head_start = outcome(acting, ambushers, defenders)
        seen["outcome"][how] += p
        seen["head_start"][head_start] += p
        seen["surprised_count"][len(surprised)] += p
        seen["blind_turn"][order[0].id in unaware] += p
        for rank, who in enumerate(dict.fromkeys(c.id for c in acting)):
            seen["order", who][rank] += p
            seen["surprised", who][who in surprised] += p
            seen["unaware", who][who in unaware] += p
        for target in targets:
            seen["volley", target.id][tuple(volley(target, ambushers, played, hidden, surprised, rule))] += p
    return {
        "outcomes": dict(zip(OUTCOMES, chances(seen["outcome"], OUTCOMES), strict=True)),
        "head_start": chances(seen["head_start"], range(2 * len(ambushers) + 1)),
        "surprised_count": chances(seen["surprised_count"], range(len(defenders) + 1)),
        "blind_turn": chance(seen["blind_turn"], bool),
        "creatures": [
            {
                "name": c.name,
                "side": c.side,
                "surprised": chance(seen["surprised", c.id], bool),
                "unaware": chance(seen["unaware", c.id], bool),
                "order": chances(seen["order", c.id], range(len(creatures))),
                **(stake(c, seen["volley", c.id], defenders) if c in targets else {}),
            }
            for c in creatures
        ],
    }


def report(scene, only=None):
    """Every figure under every variant and game, or `only` some, in the form of the files in tests/cases."""
    every = rules(scene) | games(scene)
    return {name: judge(roster(scene), every[name]) for name in only or every}
