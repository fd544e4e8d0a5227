"""Everything that a GM has chosen on the dashboard, which is also what a link holds."""

from typing import get_args

from attrs import evolve, frozen

from ambushlab.exact.odds import Success
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.model.variants import BASELINE
from ambushlab.rules.attacks import TACTICS, Tactics
from ambushlab.text.checks import require_choice
from ambushlab.text.keys import one_of

OPENING_VARIANT = "5e-2014"
CHOICES = ("variant", "versus", "success", "tactics")


@frozen
class Scene:
    scenario: Scenario
    variant: str = OPENING_VARIANT
    versus: str = BASELINE.id
    success: Success = one_of(get_args(Success), "clean")
    tactics: Tactics = one_of(TACTICS, "spread")  # in the whole fight

    def __attrs_post_init__(self) -> None:
        known = (*self.scenario.variants, *self.scenario.games)
        require_choice("variant", self.variant, choices=known)
        require_choice("versus", self.versus, choices=known)

    @property
    def rule(self) -> Variant:
        """The chosen variant itself. `variant` holds only its id."""
        return self.scenario.variant(self.variant)

    @property
    def games(self) -> dict[str, Variant]:
        """The other games that are chosen as `variant` or `versus`. The rest are not worked out."""
        return {key: game for key, game in self.scenario.games.items() if key in (self.variant, self.versus)}

    @property
    def variants(self) -> dict[str, Variant]:
        return self.scenario.variants | self.games

    @property
    def choices(self) -> dict[str, str]:
        return {key: getattr(self, key) for key in CHOICES}

    def showing(self, scenario: Scenario) -> "Scene":
        """The same choices over another scenario, which may lack a chosen house rule."""
        known = scenario.variants | scenario.games
        return evolve(
            self,
            scenario=scenario,
            variant=self.variant if self.variant in known else OPENING_VARIANT,
            versus=self.versus if self.versus in known else BASELINE.id,
        )
