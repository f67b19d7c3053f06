"""What the starter maneuvers and checks leave behind, and what several Disciplines share."""

from combat.engine.catalog.schema import (
    Activity,
    ConditionDefinition,
    Modifier,
    Offering,
    Remind,
    RemoveCondition,
)

ACTIONS: tuple[Activity, ...] = ("attacks", "deeds", "powers")
EVERYTHING: tuple[Activity, ...] = ("attacks", "deeds", "dodging", "powers")

SEES_IN_THE_DARK = RemoveCondition(to="user", condition="In Darkness")
TERRIFIES = Remind(text="Call a Terror check for each mortal who sees this.")


ALL = (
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
    ConditionDefinition(
        "In Darkness",
        "They fight blind. Allow a shot only with Heightened Senses.",
        modifiers=(Modifier("to_hit", harder=2),),
    ),
)
