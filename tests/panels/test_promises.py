"""Whatever she does, in any order: Undo brings all of it back, a link is true, and a switch comes off."""

from functools import cache

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from ipywidgets import Button, Dropdown, Text

from ambushlab.formats.characters import CLASSES
from ambushlab.formats.link import from_query
from ambushlab.formats.ready import TITLES
from ambushlab.prep.member import off_duty
from ambushlab.prep.switches import switches
from tests.panels.pretend_browser import Browser
from tests.widgets import find, labelled, part, parts, positions, press, visible

PLACE = st.integers(0, 50)
LINKS = ["link=2&stealth=9&end", "link=2&party=2&ambushers=party&door=tonight&end", "door=tonight"]
PARTY_BUTTONS = ["Forget my party", "Save as my party", "Use my party", "Enter them one", "Enter my own"]
RUN_BUTTONS = ["Carry on that", "Start this one", "join the fight", "Next turn", "Previous turn", "End this"]
RUN_BUTTONS += ["They are surprised", "Roll for the monsters", "Initiative:", "Done"]


def one_of(things, place):
    return things[place % len(things)]


@cache
def as_a_friend_sees(query):
    """The address that a link ends at, in the browser of someone who has a party of their own."""
    friend = Browser(settle=lambda: None)
    friend.storage["ambushlab-party"] = '{"version": 1, "party": [{"name": "Vex", "perception": 9}]}'
    return friend.open(query).query


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.browser = Browser(settle=lambda: None)
        self.tab = self.browser.open()
        self.before = self.tab.desk.history.value
        self.may_change_the_fight = False

    def press_if_there(self, label):
        if any(isinstance(each, Button) for each in labelled(self.tab.page, label)):
            self.tab.press(label)

    def card(self, team, place):
        return self.tab.card(team, place % len(parts(part(self.tab.go("set-up").page, team), "card")))

    @rule(name=st.sampled_from(CLASSES))
    def add_a_hero(self, name):
        self.tab.go("set-up").press(name)

    @rule(typed=st.sampled_from(["four goblins", "two wolves", "a mimic", "a bugbear"]))
    def add_monsters(self, typed):
        self.tab.add_monsters(typed)

    @rule(
        team=st.sampled_from(["party", "monsters"]),
        place=PLACE,
        entry=st.sampled_from(
            [("Name", "Reserve Guard"), ("Name", "Lidda"), ("How many", "3"), ("Stealth", "7")]
        ),
    )
    def edit(self, team, place, entry):
        find(self.card(team, place), entry[0]).value = entry[1]

    @rule(team=st.sampled_from(["party", "monsters"]), place=PLACE)
    def remove(self, team, place):
        press(self.card(team, place), "Remove")

    @rule(team=st.sampled_from(["party", "monsters"]), place=PLACE, option=PLACE)
    def give_a_part(self, team, place, option):
        menu = next(visible(self.card(team, place), Dropdown))
        menu.value = one_of(positions(menu), option)

    @rule(title=st.sampled_from(list(TITLES.values())))
    def load_a_ready_scene(self, title):
        self.tab.go("set-up").choose("ready scene", title)

    @rule(label=st.sampled_from(["lies in wait", "The light"]), option=PLACE)
    def change_a_circumstance(self, label, option):
        switch = find(self.tab.go("set-up").page, label)
        switch.value = one_of(positions(switch), option)

    @rule(label=st.sampled_from(PARTY_BUTTONS))
    def see_to_the_party(self, label):
        self.tab.go("set-up")
        self.press_if_there(label)

    @rule(place=PLACE)
    def flip_a_switch(self, place):
        encounter = self.tab.desk.now.encounter
        self.tab.desk.change_encounter(one_of(switches(encounter), place).flip(encounter), "Switched")

    @rule(label=st.sampled_from(["Pin this plan", "Go back to it"]))
    def use_the_pin(self, label):
        find(self.tab.go("verdict").page, "Compare two plans").value = True
        self.press_if_there(label)

    @rule(label=st.sampled_from(["Stealth", "Perception", "Party size", "Surprise rule"]), option=PLACE)
    def try_something(self, label, option):
        kept = self.tab.desk.now
        knob = find(self.tab.go("surprise").page, label)
        knob.value = one_of(positions(knob), option)
        now = self.tab.desk.now
        assert (now.party, now.encounter) == (kept.party, kept.encounter)

    @rule(label=st.sampled_from(["Use this tonight", "Reset"]))
    def finish_trying(self, label):
        party = self.tab.go("surprise").desk.now.party
        self.press_if_there(label)
        assert self.tab.desk.now.party == party

    @rule(label=st.sampled_from(RUN_BUTTONS))
    def run_the_fight(self, label):
        self.may_change_the_fight = True
        self.tab.go("run")
        self.press_if_there(label)

    @rule()
    def call_every_total(self):
        self.may_change_the_fight = True
        self.tab.go("run")
        for number in range(60):
            if onward := labelled(self.tab.page, "On to initiative") + labelled(self.tab.page, "Keep "):
                self.before = self.tab.desk.history.value
                onward[0].click()
            elif empty := [each for each in visible(self.tab.page, Text) if not each.value]:
                self.before = self.tab.desk.history.value
                empty[0].value = str(1 + number % 6)

    @rule(label=st.sampled_from(["Undo", "Redo"]))
    def go_through_the_history(self, label):
        self.tab.go("set-up")
        self.press_if_there(label)
        self.before = self.tab.desk.history.value

    @rule()
    def reload(self):
        self.tab.reload()
        assert self.tab.desk.history.value == self.before

    @rule(query=st.sampled_from(LINKS))
    def follow_a_link(self, query):
        self.tab.load(query)
        assert from_query(query) in (None, from_query(self.tab.query))
        if not self.tab.desk.history.value.past:  # she has entered nothing that a link could replace
            self.before = self.tab.desk.history.value

    @rule(name=st.sampled_from(CLASSES))
    def add_a_hero_in_another_tab(self, name):
        other = self.browser.open()
        other.press(name)
        other.close()

    @invariant()
    def undo_brings_everything_back(self):
        history, before = self.tab.desk.history.value, self.before
        if history.now != before.now:
            continues_a_run = history.past == before.past
            assert history.undone().now == (before.undone().now if continues_a_run else before.now)
            assert history.undone().redone().now == history.now
        assert self.may_change_the_fight or history.now.fight == before.now.fight
        self.before, self.may_change_the_fight = history, False

    @invariant()
    def her_party_is_saved_as_it_stands(self):
        now = self.tab.desk.now
        if now.encounter.whose_party == "own":
            assert off_duty(now.encounter.heroes) == now.party
        tomorrow = self.browser.open(self.tab.query)
        tomorrow.close()
        assert (tomorrow.desk.now.party, tomorrow.desk.now.fight) == (now.party, now.fight)

    @invariant()
    def a_link_shows_everyone_the_same_scene(self):
        assert as_a_friend_sees(self.tab.query) == self.tab.query

    @invariant()
    def a_switch_put_on_and_off_leaves_what_was_there(self):
        encounter = self.tab.desk.now.encounter
        for switch in switches(encounter):
            flipped = switch.flip(encounter)
            if back := next((each for each in switches(flipped) if each.title == switch.title), None):
                assert back.on != switch.on and back.flip(flipped).scene == encounter.scene
            else:
                assert switch.on  # only one that has come off can cease to be offered


def test_the_promises_hold(settle):
    quick = settings(
        max_examples=10,
        stateful_step_count=20,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Evening, settings=quick)
