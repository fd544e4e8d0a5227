"""What new GMs ask. "The book" is SRD 5.1 for 2014, and SRD 5.2.1 for 2024."""

from ambushlab.guide import trials
from ambushlab.guide.question import Answer, Question, by_edition, in_both
from ambushlab.rules.noticing import HIDE_DC

_POOR_LIGHT = (
    "Dim light is disadvantage on Perception to see, which takes 5 off a passive score. "
    "Darkvision sees dim light as bright, and darkness as dim."
)
QUESTIONS = (
    Question(
        "surprise-round",
        "Is there a surprise round?",
        "free extra turn skip lose first work attack before initiative monsters",
        by_edition(
            in_2014="No. Everyone rolls initiative as usual, "
            "and whoever is surprised loses their first turn.",
            in_2024="No, and nobody loses a turn. Whoever is surprised rolls initiative with disadvantage.",
        ),
    ),
    Question(
        "who-is-surprised",
        "How do I tell who is surprised?",
        "decide determine check dc stealth beat whole party some only one notices "
        "sees spots player run number need hide",
        {
            2014: Answer(
                "Compare the attackers’ Stealth rolls with each hero’s passive Perception. "
                "A hero who notices even one attacker is not surprised, whatever happens to the others.",
                trials=(trials.BY_DAY,),
            ),
            2024: Answer(
                "Anyone whom the start of the fight catches unaware is surprised, "
                f"and hiding takes a Stealth roll of {HIDE_DC}.",
                f"If every attacker reaches {HIDE_DC}, the lowest roll surprises each hero "
                "whose passive Perception it beats.",
                trials=(trials.BY_DAY,),
            ),
        },
    ),
    Question(
        "passive-perception",
        "What is passive Perception?",
        "calculate score wisdom number sheet",
        in_both(
            "It is how much someone notices without trying: 10 plus their Perception modifier. "
            "Add 5 if they would have advantage on Perception, and take off 5 for disadvantage."
        ),
    ),
    Question(
        "reactions",
        "Can a surprised hero make an opportunity attack, or cast Shield?",
        "reaction react counterspell aoo bonus action move spell",
        by_edition(
            in_2014="Not until their first turn has ended. On that turn they cannot move or act, "
            "even with a bonus action, but after it they react as usual.",
            in_2024="Yes. Surprise changes only their initiative roll.",
        ),
    ),
    Question(
        "surprised-goes-first",
        "A surprised hero rolled the highest initiative. What happens?",
        "wins before top order nothing see yet first",
        {
            2014: Answer(
                "Their turn comes first and is lost. Their surprise ends with it, "
                "so they can react when the goblins attack."
            ),
            2024: Answer(
                "They take a full turn, though the goblins are still hidden.",
                "Say that something feels wrong, and let them Search, Dodge, Ready or take cover.",
            ),
        },
    ),
    Question(
        "advantage",
        "Do attacks on a surprised hero have advantage?",
        "sneak attack rogue unseen hidden critical crit damage",
        in_both(
            "Not because of surprise, but an attacker whom the target cannot see has advantage. "
            "So a hidden attacker’s first attack has it, which is enough for a rogue’s Sneak Attack."
        ),
    ),
    Question(
        "still-hidden",
        "The hidden goblin missed. Is it still hidden?",
        "miss reveal stay hide again after attacking shooting nimble escape position",
        in_both(
            "No: an attack gives it away, hit or miss. "
            "A goblin can Hide again as a bonus action, if it has cover."
        ),
    ),
    Question(
        "roll-for-each",
        "Do I roll Stealth for every goblin?",
        "group check once each monster many horde one roll all",
        {
            2014: Answer(
                "Yes, so one bad roll can give them all away. "
                "The book also has a group check, which works if at least half succeed.",
                "For a crowd, use the group check or roll once for them all.",
                trials=(trials.ONE_GOBLIN, trials.BY_DAY),
            ),
            2024: Answer(
                f"Each creature that hides makes its own roll, and needs {HIDE_DC}.",
                "One goblin in sight spoils the surprise, so keep the gang small or roll once for them all.",
                trials=(trials.ONE_GOBLIN, trials.BY_DAY),
            ),
        },
    ),
    Question(
        "roll-perception",
        "“Can I roll Perception instead?”",
        "active passive search look check players",
        in_both(
            "Passive Perception is for noticing without trying, and a roll is for searching.",
            "Let a character who stops to search roll.",
        ),
    ),
    Question(
        "alert",
        "What does the Alert feat do to an ambush?",
        "immune never cannot prevent",
        by_edition(
            in_2014="While conscious, that hero cannot be surprised, "
            "and unseen attackers get no advantage on them. "
            "They add 5 to initiative, but their friends are surprised as usual.",
            in_2024="It does not prevent surprise. The hero adds their proficiency bonus to initiative, "
            "and may swap the result with a willing ally.",
        ),
    ),
    Question(
        "barbarian",
        "Can a surprised barbarian rage?",
        "feral instinct",
        by_edition(
            in_2014="Not on the lost turn, until Feral Instinct at level 7. "
            "From then on they take that turn as usual, if they rage before anything else.",
            in_2024="Yes, on their first turn as usual. From level 7, "
            "Feral Instinct’s advantage on initiative "
            "cancels the disadvantage from surprise.",
        ),
    ),
    Question(
        "warning",
        "“Can I warn the others?”",
        "shout yell call out tell allies friends party alarm",
        in_both(
            "A hero can call out on their turn, but surprise is settled before anyone has one.",
            "A shout once the fight has begun ends nobody’s surprise. "
            "A warning well before it prevents surprise.",
        ),
    ),
    Question(
        "asleep",
        "The party is asleep. What happens?",
        "sleep sleeping camp night watch long rest wake unconscious prone",
        by_edition(
            in_2014="A sleeper is unaware and prone: attacks from beside it have advantage, "
            "and hits are critical.",
            in_2024="A sleeper is unaware and prone, and rolls initiative with disadvantage. "
            "Attacks from beside it have advantage, and hits are critical.",
            ruling="Sleepers are always surprised and wake by their first turn, "
            "and only the first blow finds one helpless.",
            trials=(trials.CAMP,),
        ),
    ),
    Question(
        "darkness",
        "What do darkness and dim light change?",
        "dark night darkvision torch fog dusk cave",
        {
            2014: Answer(
                _POOR_LIGHT,
                "Someone who cannot see still has ears, so darkness takes off 5 too, "
                "and surprise is likelier.",
                trials=(trials.BY_DAY, trials.IN_THE_DARK),
            ),
            2024: Answer(
                _POOR_LIGHT,
                f"Darkness takes off 5 too, but hiding still takes a Stealth roll of {HIDE_DC}, "
                f"so against a passive Perception under {HIDE_DC} it adds no surprise, "
                "only advantage on heroes who cannot see.",
                trials=(trials.BY_DAY, trials.IN_THE_DARK),
            ),
        },
    ),
    Question(
        "invisible",
        "The attacker is invisible. Is surprise automatic?",
        "invisibility imp heard",
        by_edition(
            in_2014="No: it can always try to hide, but it can still be heard. "
            "It attacks with advantage, and is attacked with disadvantage.",
            in_2024="No: it can still be heard. It has advantage on initiative and on its attacks, "
            "and is attacked with disadvantage.",
            ruling="Roll its Stealth as usual.",
            trials=(trials.INVISIBLE,),
        ),
    ),
    Question(
        "bait",
        "One bandit stands in the road while the rest hide. Is anyone surprised?",
        "bait decoy distraction lure visible open",
        by_edition(
            in_2014="Only someone who notices no threat at all is surprised.",
            in_2024="Only someone whom the fight catches unaware, "
            "though the hidden have advantage on initiative anyway.",
            ruling="A drawn sword is a threat, so nobody is surprised. "
            "A harmless-looking beggar is not, so roll Stealth for the rest.",
            trials=(trials.BAIT,),
        ),
    ),
    Question(
        "party-ambushes",
        "Can the players surprise the monsters?",
        "party pcs ambush sneak up enemies set plate armour armor paladin pass without trace",
        in_both(
            "Yes, by the same steps: each hero rolls Stealth, with disadvantage in plate armour. "
            "Pass without Trace adds 10 to every roll.",
            trials=(trials.ALL_SNEAK, trials.WITHOUT_TRACE),
        ),
    ),
    Question(
        "scout",
        "“I’ll scout ahead”",
        "rogue alone split hang back behind far",
        in_both(
            "Each sneak rolls Stealth. The book does not say how far back is out of earshot.",
            "Those who hang back roll no Stealth, and join in round 2.",
            trials=(trials.ALL_SNEAK, trials.SCOUT),
        ),
    ),
    Question(
        "both-sneaking",
        "Both sides are sneaking. Who is surprised?",
        "two groups each other neither nobody stealthy hiding",
        {
            2014: Answer(
                "Compare each side’s Stealth with the other’s passive Perception: either, both or neither "
                "may be surprised. If nobody sneaks, they all notice each other."
            ),
            2024: Answer(
                "The book does not say.",
                "Run the steps once for each side, so either, both or neither may be surprised. "
                "If nobody sneaks, they all notice each other.",
            ),
        },
    ),
    Question(
        "parley",
        "“I shoot him!” in the middle of a talk",
        "conversation talking parley negotiation dialogue suddenly stab sucker punch player "
        "attacks npc betray",
        in_both(
            "Roll initiative as the fight starts: there is no free shot for speaking first.",
            "A wary foe is not surprised. One who suspects nothing is, as if the shooter had been hidden.",
        ),
    ),
    Question(
        "ready",
        "“I ready an action” before the fight",
        "readied hold prepare outside combat door",
        in_both(
            "Ready is an action that you take on your own turn, and there are no turns yet.",
            "Roll initiative. Surprise is the reward for being ready.",
        ),
    ),
    Question(
        "pace",
        "They are travelling fast, or slowly. Does it matter?",
        "travel pace speed hurry march slow",
        by_edition(
            in_2014="Yes. A fast pace takes 5 off passive Perception, "
            "and they can sneak only at a slow pace.",
            in_2024="Yes. A fast pace is disadvantage on Perception, and a slow one is advantage. "
            "Any pace but slow is disadvantage on Stealth.",
        ),
    ),
    Question(
        "busy",
        "The wizard is drawing a map. Do they notice anything?",
        "busy distracted mapping foraging navigating reading",
        in_both("The free rules do not say.", "Someone busy is not keeping watch, so they notice nothing."),
    ),
    Question(
        "familiar",
        "Can the familiar spot them?",
        "pet owl dog companion animal mount",
        in_both(
            "It is a creature, with a passive Perception of its own.",
            "It saves only itself from surprise, so leave it out when you enter the party.",
        ),
    ),
    Question(
        "reinforcements",
        "More goblins arrive in round 2. Is anyone surprised again?",
        "reinforcements join late second wave twice mid combat new enemies",
        in_both(
            "The free rules do not say.",
            "Nobody is surprised twice: roll the newcomers’ initiative and slot them in. "
            "Any who are unseen still attack with advantage.",
        ),
    ),
    Question(
        "ties",
        "Who wins a tie?",
        "tied same equal initiative stealth meets beats",
        in_both(
            "On initiative the GM decides, or the players do among themselves.",
            "Each rolls a d20, or the higher Dexterity wins. "
            "Stealth that ties passive Perception is noticed.",
        ),
    ),
    Question(
        "show-rolls",
        "Do I show the goblins’ rolls?",
        "secret screen describe narrate say tell players open",
        in_both(
            "The free rules do not say.",
            "No, say what each hero notices. “Mira, you catch a glint in the ferns. "
            "Aldric, the first you know of it is a bowstring.”",
        ),
    ),
    Question(
        "dropping",
        "What does it mean when a hero drops?",
        "zero 0 hp hit points die death dead kill tpk deadly down level 1",
        in_both(
            "At 0 hit points a hero is unconscious, and makes death saves. "
            "If the damage left over reaches their hit point maximum, they die outright.",
            "At level 1, spread the attacks around.",
        ),
    ),
    Question(
        "scarier",
        "How do I make an ambush scary?",
        "scarier weak useless nerfed harder dangerous stronger house rule homebrew fail never works 2024",
        {
            2014: Answer(
                "Surprise costs a whole turn, but only if every attacker gets past a hero’s "
                "passive Perception.",
                "Attack in the dark, or skip the Stealth rolls where the cover was prepared.",
                trials=(trials.BY_DAY, trials.IN_THE_DARK, trials.PREPARED),
            ),
            2024: Answer(
                f"Surprise costs only initiative, and hiding takes {HIDE_DC} however dark it is.",
                "Attack in the dark for advantage on heroes who cannot see, "
                "or skip the Stealth rolls where the cover was prepared. "
                "Borrowing the lost turn from 2014 bites hardest, but is a house rule.",
                trials=(trials.BY_DAY, trials.IN_THE_DARK, trials.PREPARED, trials.LOST_TURN),
            ),
        },
    ),
)
