"""What the starter maneuvers, checks and powers leave behind."""

from combat.engine.catalog.schema import Activity, Boost, ConditionDefinition, Modifier, Offering, Weapon
from combat.engine.catalog.starter.shorthand import users

ACTIONS: tuple[Activity, ...] = ("attacks", "deeds", "powers")
EVERYTHING: tuple[Activity, ...] = ("attacks", "deeds", "dodging", "powers")

ROWS = (
    ConditionDefinition(
        "Held",
        forbids=("attacks", "deeds", "dodging"),
        allows=("Break Free",),
        tied_to="Holding",
        modifiers=(Modifier("to_hit", "against", dice=2, party="not_other"),),
    ),
    ConditionDefinition("Holding", tied_to="Held"),
    ConditionDefinition("Prone", modifiers=(Modifier("to_hit", dice=-2), Modifier("dodge", dice=-2))),
    ConditionDefinition("Struggling", seen="never", offers=Offering("each_round")),
    ConditionDefinition("Frenzied", seen="unless_disguised", ignores_wounds=True),
    ConditionDefinition("Fleeing", forbids=("attacks", "powers"), urges="Flee"),
    ConditionDefinition("Quelled", forbids=ACTIONS),
    ConditionDefinition("Commanded", forbids=ACTIONS, takes_order=True, urges="Flee"),
    ConditionDefinition("Cowed"),
    ConditionDefinition("Transfixed", forbids=EVERYTHING, kept_up=True),
    ConditionDefinition("Seized", forbids=EVERYTHING, kept_up=True),
    ConditionDefinition("Unseen", seen="unless_disguised", hides=True),
    ConditionDefinition("Blurred", modifiers=(Modifier("to_hit", "against", harder=2),)),
    ConditionDefinition("Shadow Play", modifiers=(Modifier("soak", dice=-1),)),
    ConditionDefinition("In Shadow", modifiers=(Modifier("to_hit", harder=2), Modifier("soak", dice=-2))),
    ConditionDefinition(
        "Majesty",
        seen="unless_disguised",
        offers=Offering("attacked", "Courage", users("charisma", "intimidation")),
    ),
    ConditionDefinition(
        "Feral Claws",
        seen="unless_disguised",
        weapon=Weapon("Claws", "table", damage_type="aggravated", role="default"),
    ),
    ConditionDefinition("Shape of the Beast", weapon=Weapon("Fangs", "bite", 1, "aggravated", "only")),
    ConditionDefinition("Mist Form", forbids=("attacks",), wards=True),
    ConditionDefinition(
        "Baal's Caress", seen="never", modifiers=(Modifier("damage", weapons="metal", becomes="aggravated"),)
    ),
    ConditionDefinition(
        "Tongue of the Asp",
        seen="unless_disguised",
        weapon=Weapon("Tongue of the Asp", damage_type="aggravated"),
    ),
    ConditionDefinition(
        "Skin of the Adder",
        seen="unless_disguised",
        modifiers=(
            Modifier("soak", difficulty=5),
            Modifier("soak", weapons="natural", only_type="aggravated", trait="stamina"),
        ),
    ),
    ConditionDefinition(
        "Horrid Form",
        boosts=(Boost("strength", 3), Boost("dexterity", 3), Boost("stamina", 3)),
        modifiers=(Modifier("damage", weapons="natural", dice=1),),
    ),
)
