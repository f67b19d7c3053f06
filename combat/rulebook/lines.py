"""Each line of the rule sheet as a sentence. The editor, its history and the players' page all read these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

# A whole sheet by its keys, as JSON holds it.
Values: TypeAlias = Mapping[str, Any]


class Choice(NamedTuple):
    words: str
    # What follows from it.
    meaning: str = ""


@dataclass(frozen=True)
class Line:
    key: str
    # For the history and for refusals.
    name: str
    # `{}` stands for the value.
    sentence: str
    choices: Mapping[Any, Choice] = field(default_factory=dict)
    # Follows whatever the value is.
    meaning: str = ""
    # A number at which the sentence no longer reads well, and what is said in its place.
    special: Mapping[int, str] = field(default_factory=dict)
    # The same, for a list with nothing in it.
    when_empty: str = ""
    # The line does nothing unless this holds; `otherwise` says so.
    counts: Callable[[Values], bool] = lambda values: True
    otherwise: str = ""


def _either(yes: str, no: str, yes_means: str = "", no_means: str = "") -> dict[Any, Choice]:
    return {True: Choice(yes, yes_means), False: Choice(no, no_means)}


def _has_creative_aims(values: Values) -> bool:
    return bool(values["aims"] == "creative")


ROLLS = {"actions": Choice("actions"), "damage": Choice("damage"), "soak": Choice("soak")}

INITIATIVE = (
    Line(
        "initiative_traits",
        "Initiative traits",
        "Initiative goes by {}.",
        meaning="A tie goes to the higher sum.",
    ),
    Line(
        "initiative_roll",
        "Initiative roll",
        "Each fighter {}.",
        {
            "pool": Choice("rolls that many dice", "The most successes go first, and a botch goes last."),
            "d10": Choice("adds one die to that", "The highest total goes first."),
            "none": Choice("takes that sum, with no roll", "The highest total goes first."),
        },
    ),
    Line(
        "initiative_difficulty",
        "Initiative difficulty",
        "The initiative roll is at difficulty {}.",
        counts=lambda values: values["initiative_roll"] == "pool",
        otherwise="Counts only when initiative is a pool of dice.",
    ),
    Line(
        "initiative_each_round",
        "Initiative each round",
        "The order is set {}.",
        _either("anew each round", "once a fight"),
    ),
    Line(
        "mounted_initiative_dice",
        "A rider’s initiative",
        "A rider adds {} to initiative.",
        meaning="What is added to initiative is dice for a pool, and points for a total.",
        special={0: "A horse adds nothing to initiative."},
    ),
    Line(
        "celerity_trade_dice",
        "Trading Celerity",
        "Each Celerity action given up beforehand adds {} to initiative.",
        special={0: "Celerity actions cannot be traded for initiative."},
    ),
    Line(
        "declaration",
        "Declaring",
        "Fighters say what they do {}.",
        {
            "on_turn": Choice("on their turn"),
            "slowest_first": Choice(
                "beforehand, slowest first",
                "The actions then go off fastest first. To defend in place of yours, "
                "roll Willpower at difficulty 6, or spend a point.",
            ),
        },
    ),
)

ATTACK = (
    Line(
        "to_hit_difficulty",
        "To-hit difficulty",
        "To hit, roll Dexterity + the weapon’s Ability at difficulty {}.",
        meaning="Take off the dodge’s successes. With one left, it hits.",
    ),
    Line(
        "split",
        "Several things at once",
        "To do more than one thing in a turn, {}.",
        {
            "halve": Choice("split it in two", "Both pools are halved, rounding down."),
            "subtract": Choice(
                "take dice off each action",
                "Say how many you take. The first loses that many dice, and each later one a die more.",
            ),
            "share": Choice(
                "share out one pool",
                "Say how many actions you take. "
                "Together they use no more dice than the smallest of their pools.",
            ),
            "harder": Choice(
                "raise the difficulty",
                "Say how many actions you take. Each after the first is 1 harder than the one before.",
            ),
        },
    ),
    Line(
        "ammunition",
        "Ammunition",
        "A gun’s rounds are {}.",
        _either("counted", "not counted", "It fires no more often in a round than its Rate."),
    ),
    Line(
        "aims",
        "Aims",
        "An aimed blow needs {}.",
        {
            "creative": Choice(
                "more successes",
                "Say so before you roll: an unarmored spot, the eyes, a limb, the neck, "
                "the heart, the armor’s "
                "straps or anything else. If the aim fails, it is an ordinary hit.",
            ),
            "called": Choice(
                "a harder roll",
                "A stake is at +3. The head is at +2, for one more damage die. A gun is at −2 close up, "
                "and only bruises a vampire unless it is aimed at the head.",
            ),
        },
    ),
    Line(
        "creative_successes",
        "Successes for an aim",
        "An aim comes off with {} or more net successes.",
        counts=_has_creative_aims,
        otherwise="Counts only when an aimed blow needs more successes.",
    ),
    Line(
        "telling_levels",
        "Levels for an aim",
        "To stake, or for any aim that cuts through, a blow must deal {} or more levels after soak.",
    ),
    Line(
        "metal_armor_soak",
        "Armor that breaks stakes",
        "A stake breaks on armor of soak {} or more.",
        meaning="It does not if the armor has been opened, or the blow finds an unarmored spot.",
        special={0: "No armor breaks a stake."},
        counts=_has_creative_aims,
        otherwise="Counts only when an aimed blow needs more successes.",
    ),
    Line(
        "mounted_halves",
        "Fighting from a horse",
        "A rider’s to-hit, dodge and Athletics are {}.",
        _either("halved", "not halved", "Controlling the horse is an action, with Wits + Ride."),
    ),
)

DODGE = (
    Line(
        "dodge_ability",
        "Dodge Ability",
        "To dodge, roll Dexterity + {}, and add a shield’s dice.",
        {
            "in_hand": Choice(
                "the Ability that suits",
                "That is Alertness against missiles, Melee with a weapon or a shield, "
                "and Brawl with empty hands.",
            )
        },
    ),
    Line("dodge_difficulty", "Dodge difficulty", "A dodge is at difficulty {}."),
    Line(
        "hard_dodge_difficulty",
        "Hard dodge difficulty",
        "Empty hands against a weapon, or any dodge of a missile close up, are at {}.",
        counts=lambda values: values["dodge_ability"] == "in_hand",
        otherwise="Counts only when a dodge takes the Ability that suits.",
    ),
    Line(
        "dodge_cost",
        "What a dodge costs",
        "Dodging for the rest of the round costs {}.",
        {
            "borrow": Choice(
                "an action, even next round’s",
                "It takes your normal action if you still have it, then a Celerity action, "
                "then next round’s.",
            ),
            "action": Choice(
                "an action that you still have",
                "It takes your normal action, or else a Celerity action. With neither, you cannot dodge.",
            ),
            "free": Choice("nothing"),
        },
    ),
    Line(
        "block_and_parry",
        "Block and parry",
        "A hand-to-hand attack {} be blocked or parried.",
        _either(
            "can",
            "cannot",
            "Either costs what a dodge does. A block is Dexterity + Brawl, and needs Fortitude or armor "
            "against more than bashing. A parry is Dexterity + Melee, and can wound an unarmed attacker.",
        ),
    ),
    Line(
        "dodge_dice_step",
        "Dice lost to earlier dodges",
        "Each earlier dodge in the round takes {} off the pool.",
        special={0: "A later dodge has as many dice as the first."},
    ),
)

DAMAGE = (
    Line(
        "damage_difficulty",
        "Damage difficulty",
        "Damage is Strength + the weapon’s dice, at difficulty {}.",
        meaning="Each success is a level. Some weapons, such as guns, add no Strength.",
    ),
    Line(
        "carry_over_after",
        "Successes before extra damage",
        "Each net success to hit beyond {} adds a damage die.",
        special={0: "Each net success to hit adds a damage die."},
        counts=lambda values: values["carry_over_most"] > 0,
        otherwise="Counts only when successes can add dice.",
    ),
    Line(
        "carry_over_most",
        "Most extra damage dice",
        "Successes to hit add at most {} to the damage pool.",
        special={0: "Successes to hit add no damage dice.", 100: "There is no limit to the dice so added."},
    ),
    Line(
        "potence",
        "Potence",
        "Each dot of Potence adds {} wherever Strength counts.",
        {
            "automatic": Choice("a success"),
            "dice": Choice("a die", "A point of blood makes them successes for the round."),
        },
    ),
    Line(
        "wounds_reduce_damage",
        "Wounds and damage",
        "Wounds {} off damage that adds Strength.",
        _either("take dice", "take no dice"),
    ),
    Line(
        "mounted_halves_damage",
        "A rider’s damage",
        "A rider’s damage is {}.",
        _either("halved too", "not halved"),
        counts=lambda values: values["mounted_halves"],
        otherwise="Counts only when a rider’s other pools are halved.",
    ),
    Line(
        "soak_difficulty",
        "Soak difficulty",
        "Soak is Stamina + armor, at difficulty {}.",
        meaning="Each success stops a level. Stamina does not soak aggravated damage, nor a mortal’s lethal. "
        "Armor does not soak fire or sunlight.",
    ),
    Line(
        "fortitude",
        "Fortitude",
        "Each dot of Fortitude adds {} to soak.",
        {
            "dice": Choice("a die"),
            "automatic": Choice("a success", "Against aggravated damage it adds a die."),
        },
    ),
    Line(
        "potence_and_fortitude_per_dot",
        "Automatic successes",
        "Where Potence or Fortitude adds successes, {}.",
        _either("every dot counts", "only the first dot counts"),
    ),
    Line(
        "ghouls_soak_lethal",
        "Ghouls’ soak",
        "A ghoul {} lethal damage with Stamina.",
        _either("soaks", "does not soak"),
    ),
    Line(
        "vampires_halve_bashing",
        "Bashing and vampires",
        "A vampire takes {} the bashing damage left after soak.",
        _either("half", "all"),
    ),
    Line(
        "net_halves_damage_and_soak",
        "Nets",
        "A net halves {}.",
        _either("every pool", "every pool but damage and soak"),
    ),
    Line(
        "dazed",
        "Dazing",
        "One blow of more levels than your Stamina (+2 for a vampire) {}.",
        _either("dazes you", "only wounds you", "You lose your next turn."),
    ),
    Line(
        "armor_breaks",
        "Breaking armor",
        "A damage roll of twice the armor’s rating {}.",
        _either("destroys it", "leaves it whole", "It still soaks that hit."),
    ),
    Line(
        "unrolled",
        "Rolls left out",
        "In place of a roll, half the dice count as successes for {}.",
        {"damage": Choice("damage"), "soak": Choice("soak")},
        meaning="Round down. Damage is at least 1.",
        when_empty="Damage and soak are both rolled.",
    ),
    Line(
        "health_track",
        "Health track",
        "Box by box, wounds cost {} dice.",
        meaning="One more box, Incapacitated, follows. A sheet may have a track of its own.",
    ),
)

BLOOD = (
    Line(
        "blood_timing",
        "When blood is spent",
        "Blood is spent {}.",
        {
            "any_time": Choice("at any time", "It takes no action. Generation sets how much in a round."),
            "own_slot": Choice(
                "on your own turn",
                "It takes no action. Generation sets how much in a round. "
                "If you lost your turn, spend at any time.",
            ),
        },
    ),
    Line(
        "celerity",
        "Celerity",
        "Celerity costs {}.",
        {
            "before_initiative": Choice(
                "a point, before initiative",
                "It buys an extra action for each dot. Paid for any later, it works in the next round.",
            ),
            "next_round": Choice("a point, for the next round", "It buys an extra action for each dot."),
            "per_action": Choice(
                "blood for each extra action",
                "Buy up to one a dot by the end of your turn, outside the round’s limit. "
                "Each other dot adds a die to pools with Dexterity, and 1 to initiative.",
            ),
        },
    ),
    Line(
        "celerity_actions_a_point",
        "Celerity actions for a point",
        "The most actions that one point of blood buys is {}.",
        meaning="It never buys more than one for each dot of Celerity.",
        special={1: "Each Celerity action costs a point of its own."},
        counts=lambda values: values["celerity"] == "per_action",
        otherwise="Counts only when Celerity is bought by the action.",
    ),
    Line(
        "healing",
        "Healing in a fight",
        "Healing with blood takes {}.",
        {
            "free": Choice("no roll"),
            "roll": Choice(
                "a roll, unless you give it your action",
                "Roll Stamina + Survival at difficulty 8. A failure wastes the blood, and a botch costs "
                "another point and a lethal level. The Incapacitated do not roll.",
            ),
        },
    ),
    Line(
        "bashing_healed_a_point",
        "Bashing healed",
        "A point of blood heals {} bashing, or 1 lethal.",
        meaning="It cannot heal aggravated damage. A point can also raise Strength, "
        "Dexterity or Stamina for the fight.",
    ),
)

DICE = (
    Line(
        "ones_cancel",
        "1s that cancel",
        "Each 1 cancels a success on {}.",
        ROLLS,
        meaning="An action is any roll but damage and soak. "
        "It botches with a 1 and no die at the difficulty.",
    ),
    Line("specialty_rolls", "Rolls with a specialty", "A specialty counts on {}.", ROLLS),
    Line(
        "specialty_tens",
        "A specialty’s 10s",
        "With a specialty, each 10 is {}.",
        {
            "reroll": Choice("rolled again", "The new die can only add."),
            "double": Choice("two successes"),
        },
        counts=lambda values: bool(values["specialty_rolls"]),
        otherwise="Counts only when a specialty counts on some roll.",
    ),
)

# Not a rule, but it is edited, kept and shared as one is.
OWN_TRAITS = Line(
    "own_traits",
    "Traits of our own",
    "Our sheets also have {}.",
    meaning="Each can be rolled, and can serve for initiative or for dodging.",
)

WRITTEN_RULES = Line(
    "written_rules",
    "Rules in plain words",
    "{}",
    meaning="One rule to a line. The players can read them. You apply them yourself: no roll changes.",
)
# No preset has these, and no fight reads them.
BESIDE_THE_SHEET = (OWN_TRAITS.key, WRITTEN_RULES.key)

GROUPS = {
    "Initiative": INITIATIVE,
    "Attack": ATTACK,
    "Dodge": DODGE,
    "Damage": DAMAGE,
    "Blood": BLOOD,
    "Dice and traits": (*DICE, OWN_TRAITS),
    "In plain words": (WRITTEN_RULES,),
}
LINES = {line.key: line for lines in GROUPS.values() for line in lines}
