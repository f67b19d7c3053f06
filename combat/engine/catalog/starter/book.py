"""The book's combat chapter: guns, cover, ambush and running away."""

from combat.engine.catalog.built_in import BOLTING, DAZED
from combat.engine.catalog.schema import (
    FIGURE,
    ActionDefinition,
    AddCondition,
    ConditionDefinition,
    Cost,
    Modifier,
    Needs,
    Number,
    Reload,
    RemoveCondition,
    RollSpec,
)
from combat.engine.catalog.starter.shorthand import SUCCESSES, brings, roll, users

RUN = RollSpec(("dexterity", "athletics"))


def _cover(grade: str, about: str, harder: int) -> ConditionDefinition:
    against = Modifier("to_hit", "against", "ranged", harder=harder)
    own = [Modifier("to_hit", weapons="ranged", harder=harder - 1)] if harder > 1 else []
    return ConditionDefinition(
        f"{grade} Cover", about, modifiers=(against, *own), ends_on="close_attack", group="Cover"
    )


ALL = (
    ActionDefinition(
        "Reload",
        "maneuver",
        "Fill the weapon in your hand.",
        targets="self",
        success=brings(Reload()),
        success_line="{user} reloads",
    ),
    ActionDefinition(
        "Take Cover",
        "maneuver",
        "Put something solid between you and their shots.",
        targets="self",
        success=brings(AddCondition(to="user", condition="Good Cover", lasts="removed")),
        success_line="{user} dives for cover",
    ),
    ActionDefinition(
        "Ambush",
        "maneuver",
        "Steal up on the target before your first attack.",
        Needs(first_move=True),
        Cost(actions=0),
        roll=roll("dexterity", "stealth", at=6),
        against=roll("perception", "alertness", at=6),
        success=brings(AddCondition(to="user", condition="Ambushing", lasts="removed", dice=SUCCESSES)),
        success_line="{user} steals up on {target} unnoticed",
        failure_line="{user} creeps toward {target}, who turns in time",
    ),
    ActionDefinition(
        "Flee",
        "maneuver",
        "Run. You are gone when the round ends, unless someone catches you.",
        targets="self",
        success=brings(AddCondition(to="user", condition="Running", lasts="removed")),
        success_line="{user} turns and runs",
    ),
    ActionDefinition(
        "Give Chase",
        "maneuver",
        "Catch one who is running away. One try a round.",
        Needs(user_lacks="Outrun", target_has="Running"),
        Cost(actions=0),
        roll=RUN,
        against=RUN,
        success=brings(RemoveCondition(condition="Running")),
        failure=(AddCondition(to="user", condition="Outrun", lasts="round"),),
        success_line="{user} runs {target} down",
        failure_line="{user} gives chase, but {target} is too quick",
    ),
    _cover("Light", "Lying flat, or behind a lamppost.", 1),
    _cover("Good", "Behind a wall or a car.", 2),
    _cover("Superior", "Only the head shows.", 3),
    ConditionDefinition(
        "Ambushing",
        seen="never",
        modifiers=(Modifier("to_hit", dice=1, per=FIGURE, party="other"),),
        ends_on="action",
        surprises=True,
    ),
    ConditionDefinition("Running", "Gone when the round ends, unless someone gives chase.", runs=True),
    ConditionDefinition("Outrun", seen="never"),
    DAZED,
    BOLTING,
)

# Gloria Mundi has a system of its own, which does without these.
BY_THE_BOOK = (
    ActionDefinition(
        "Take Aim",
        "maneuver",
        "Steady your next shot at the target.",
        success=brings(
            AddCondition(
                to="user", condition="Aiming", lasts="removed", dice=Number(1), adds_up_to=users("perception")
            )
        ),
        success_line="{user} takes careful aim at {target}",
    ),
    ActionDefinition(
        "Ignore Wounds",
        "maneuver",
        "Fight through the pain for this round.",
        cost=Cost(willpower=1, actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Ignoring Wounds", lasts="round")),
        success_line="{user} sets {own} teeth against the pain",
    ),
    ConditionDefinition(
        "Aiming",
        modifiers=(
            Modifier("to_hit", weapons="ranged", dice=1, per=FIGURE, party="other"),
            Modifier("to_hit", weapons="scope", dice=2, party="other"),
        ),
        ends_on="action",
    ),
    ConditionDefinition("Ignoring Wounds", seen="never", ignores_wounds=True),
    ConditionDefinition(
        "Outnumbered",
        "Its figure is the foes in close combat with them, past the first.",
        modifiers=(Modifier("to_hit", harder=1, per=FIGURE), Modifier("dodge", harder=1, per=FIGURE)),
        group="Position",
        most_figure=4,
    ),
)
