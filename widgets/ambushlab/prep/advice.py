"""What each switch would do to an ambush."""

from typing import NamedTuple

from ambushlab.prep.encounter import Encounter
from ambushlab.prep.switches import Switch
from ambushlab.scene.prospects import Prospects, prospects

_NOTICEABLE = 0.005  # a smaller gain rounds to nothing on the page
_ROUNDING_ERROR = 1e-9


class Advice(NamedTuple):
    """The ambush's prospects with one switch off, and with it on."""

    switch: Switch
    off: Prospects
    on: Prospects

    @property
    def worth_showing(self) -> bool:
        """Whether it is on, or would help. Ambushers want success most, and defenders to stay standing."""
        if self.switch.on:
            return True
        gains = self._gains()
        main_gain = gains.success
        if self.switch.helps == "defenders" and self.on.falling is not None:
            main_gain = gains.falling or 0
        largest_gain = max(gain or 0 for gain in gains)
        return main_gain > -_ROUNDING_ERROR and largest_gain >= _NOTICEABLE

    def _gains(self) -> Prospects:
        """How far switching it on moves each figure in favour of the side that it is meant to help."""
        changes = [(on or 0) - (off or 0) for off, on in zip(self.off, self.on, strict=True)]
        if self.switch.helps == "defenders":
            changes = [-change for change in changes]
        return Prospects(*changes)


def advice(encounter: Encounter, switch: Switch) -> Advice:
    now = prospects(encounter.scene)
    flipped = prospects(switch.flip(encounter).scene)
    if switch.on:
        return Advice(switch, off=flipped, on=now)
    return Advice(switch, off=now, on=flipped)
