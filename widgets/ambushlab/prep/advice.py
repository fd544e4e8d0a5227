"""What each switch would do to an ambush."""

from typing import NamedTuple

from ambushlab.prep.encounter import Encounter
from ambushlab.prep.switches import Switch
from ambushlab.scene.prospects import Prospects, prospects

_NOTICEABLE = 0.005


class Advice(NamedTuple):
    switch: Switch
    off: Prospects
    on: Prospects

    @property
    def worth_showing(self) -> bool:
        """Whether it is on, or would help. Ambushers want success most, and defenders to stay standing."""
        way = 1 if self.switch.helps == "ambushers" else -1
        gains = Prospects(
            *(way * ((on or 0) - (off or 0)) for off, on in zip(self.off, self.on, strict=True))
        )
        main = gains.success if way == 1 or self.on.falling is None else gains.falling or 0
        return self.switch.on or (main > -1e-9 and max(gain or 0 for gain in gains) >= _NOTICEABLE)


def advice(encounter: Encounter, switch: Switch) -> Advice:
    now, flipped = prospects(encounter.scene), prospects(switch.flip(encounter).scene)
    return Advice(switch, off=flipped, on=now) if switch.on else Advice(switch, off=now, on=flipped)
