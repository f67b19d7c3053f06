"""What a fight does to the soul, and what each clan brings to it."""

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    Always,
    ChangeTrait,
    ConditionDefinition,
    Cost,
    Damage,
    Devour,
    Factor,
    Modifier,
    Needs,
    Number,
    Reaction,
    RollSpec,
    Tier,
    Trigger,
)
from combat.engine.catalog.starter.shorthand import brings

DEVOURING = AddCondition(to="user", condition="Devouring", lasts="removed")
LESS_HUMANITY = ChangeTrait(trait="humanity")

ALL = (
    ActionDefinition(
        "Degeneration",
        "check",
        "Feel remorse for a sin, or be less human for it.",
        cost=Cost(actions=0),
        targets="self",
        roll=RollSpec(("conscience",), difficulty=Number(8), no_willpower=True),
        failure=(LESS_HUMANITY,),
        botch=(LESS_HUMANITY, ChangeTrait(trait="conscience")),
        offered=(Trigger("kills_mortal", 8),),
        success_line="remorse stabs through {user}",
        failure_line="{user} waits for remorse, and none comes",
        botch_line="something in {user} goes cold for good",
    ),
    ActionDefinition(
        "Steer the Frenzy",
        "maneuver",
        "Choose one action for yourself while the Beast has you.",
        Needs(user_has="Frenzied"),
        Cost(willpower=1, actions=0),
        "self",
        success=(Tier(means="The next action is the character's own choice, and not the Beast's."),),
        success_line="for a moment, {user} wrenches the Beast aside",
    ),
    ActionDefinition(
        "Diablerie",
        "maneuver",
        "Drink the soul of a drained vampire who is down, or whom you hold. Break off, and it is lost.",
        Needs(user_kinds=("vampire",)),
        roll=RollSpec(("strength",), difficulty=Number(9), potence=True),
        success=brings(DEVOURING, Devour(check="Frenzy")),
        failure=(DEVOURING,),
        success_line="{user} drinks on from {target}, past the last of the blood",
        failure_line="{user} drags at {target's} soul, and it clings on",
    ),
    ConditionDefinition("Devouring", seen="unless_disguised", ends_on="action"),
    ConditionDefinition(
        "Brujah Temper",
        "The Beast is close to the skin.",
        "never",
        modifiers=(Modifier("check", named="Frenzy", harder=2),),
        always=Always(("vampire",), ("Brujah",)),
    ),
    ConditionDefinition(
        "Setite Darkness",
        "The sun burns them worse than others.",
        "never",
        modifiers=(Modifier("soak", named="sun", levels=2),),
        always=Always(("vampire",), ("Followers of Set", "Follower of Set", "Setite")),
    ),
    ConditionDefinition(
        "Giovanni Kiss",
        "Their feeding is agony to the living.",
        "never",
        reactions=(
            Reaction(
                "drinks",
                (
                    Damage(
                        amount=Number(plus=(Factor("successes", times=2),)),
                        soak="none",
                        needs=Needs(target_kinds=("mortal",)),
                    ),
                ),
            ),
        ),
        always=Always(("vampire",), ("Giovanni",)),
    ),
)
