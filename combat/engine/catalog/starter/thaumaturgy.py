"""Thaumaturgy's paths of blood, flames and movement."""

from combat.engine.catalog.schema import (
    FIGURE,
    ActionDefinition,
    AddCondition,
    ChangeTrait,
    ConditionDefinition,
    Damage,
    Modifier,
    Needs,
    Number,
    Remind,
    Strike,
    TakeBlood,
    Tier,
)
from combat.engine.catalog.starter.conditions import EVERYTHING
from combat.engine.catalog.starter.shorthand import (
    LESS_SUCCESSES,
    ONE_BLOOD,
    SUCCESSES,
    brings,
    by_successes,
    dots,
    means,
    roll,
)


def _burns(levels: int, soak_difficulty: int) -> tuple[Tier, ...]:
    fire = Damage(
        amount=Number(levels), type="aggravated", soak="fortitude", soak_difficulty=soak_difficulty, fire=True
    )
    return brings(fire, AddCondition(condition="burning"))


def _moves(weight: str) -> tuple[Tier, ...]:
    return by_successes(
        {
            1: f"They move up to {weight}, a turn for each success.",
            5: f"They move up to {weight} for the scene.",
        }
    )


ALL = (
    ActionDefinition(
        "A Taste for Blood",
        about="Touch a drop of the target's blood, and read it.",
        needs=dots("path_of_blood", 1),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=4),
        success=by_successes(
            {
                1: "They learn how much blood is left, when the target last fed, and their generation.",
                3: "They learn the blood left, the last feeding, the generation, and of any diablerie.",
            }
        ),
        success_line="{user} tastes a drop of {target's} blood, and looks thoughtful",
        failure_line="{user} tastes a drop of {target's} blood, and is none the wiser",
    ),
    ActionDefinition(
        "Blood Rage",
        about="With a touch, make a vampire spend blood as you choose.",
        needs=Needs("path_of_blood", 2, target_kinds=("vampire",)),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=5),
        success=brings(
            TakeBlood(amount=SUCCESSES),
            AddCondition(condition="Seething", lasts="turns", dice=SUCCESSES),
            Remind(text="The user says what that blood is spent on, past any limit for a turn."),
        ),
        success_line="{user} touches {target}, whose veins stand out like cords",
        failure_line="{user} touches {target}, and nothing stirs",
    ),
    ActionDefinition(
        "Blood of Potency",
        about="Thicken your blood to an elder's for an hour.",
        needs=Needs("path_of_blood", 3, user_kinds=("vampire",), user_lacks="Potent Blood"),
        cost=ONE_BLOOD,
        targets="self",
        roll=roll("willpower", at=6),
        success=means(
            "A generation lower for each success, for an hour. Any but the first can buy an hour "
            "more in its place. Surplus blood is lost afterward.",
            ChangeTrait(trait="generation", dots=LESS_SUCCESSES, lasting=False),
            AddCondition(to="user", condition="Potent Blood"),
        ),
        success_line="for a moment, {user} seems very much older",
        failure_line="{user} mutters a formula, and nothing comes of it",
    ),
    ActionDefinition(
        "Theft of Vitae",
        about="Draw the target's blood through the air.",
        needs=dots("path_of_blood", 4),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=7),
        success=brings(TakeBlood(amount=SUCCESSES, kept=True)),
        success_line="{user} beckons, and a ribbon of {target's} blood comes winding through the air",
        failure_line="{user} beckons to {target's} blood, and it stays where it is",
    ),
    ActionDefinition(
        "Cauldron of Blood",
        about="Boil the blood in the target's veins.",
        needs=dots("path_of_blood", 5),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=8),
        success=brings(
            Damage(amount=SUCCESSES, type="aggravated", soak="fortitude"),
            TakeBlood(amount=SUCCESSES),
            AddCondition(condition="dead", needs=Needs(target_kinds=("animal", "mortal"))),
        ),
        success_line="{user} lays a hand on {target}, whose blood boils in {their} veins",
        failure_line="{user} lays a hand on {target}, whose blood barely warms",
    ),
    ActionDefinition(
        "Nudge",
        about="Move something small by will alone.",
        needs=dots("movement_of_the_mind", 1),
        cost=ONE_BLOOD,
        targets="self",
        roll=roll("willpower", at=4),
        success=_moves("a pound"),
        success_line="{user} crooks a finger, and something small slides by itself",
        failure_line="{user} crooks a finger, and nothing moves",
    ),
    ActionDefinition(
        "Lift",
        about="Raise something by will alone. A creature resists with Willpower.",
        needs=dots("movement_of_the_mind", 2),
        cost=ONE_BLOOD,
        targets="self",
        roll=roll("willpower", at=5),
        success=_moves("20 pounds"),
        success_line="{user} raises a palm, and something rises with it",
        failure_line="{user} raises a palm, and nothing rises",
    ),
    ActionDefinition(
        "Seize",
        about="Lift the target off their feet by will alone.",
        needs=dots("movement_of_the_mind", 3),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=6),
        against=roll("willpower", at=6),
        success=brings(AddCondition(condition="Seized", lasts="turns", count=SUCCESSES)),
        success_line="{user} lifts a hand, and {target} hangs helpless in the air",
        failure_line="{user} lifts a hand, and {target} shrugs off the unseen grip",
    ),
    ActionDefinition(
        "Hurl",
        about="Send a weapon that you carry flying by will alone.",
        needs=dots("movement_of_the_mind", 4),
        cost=ONE_BLOOD,
        strike=Strike(
            ("willpower",), difficulty=7, weapon="thrown", ranged=True, strength="movement_of_the_mind"
        ),
        success_line="at a glance from {user}, a weapon leaps through the air and strikes {target}",
        failure_line="at a glance from {user}, a weapon leaps through the air and hums past {target}",
        attack_line="at a glance from {user}, a weapon leaps through the air at {target}",
    ),
    ActionDefinition(
        "Heave",
        about="Seize up to half a ton by will alone. Hurl now has Strength 5 behind it.",
        needs=dots("movement_of_the_mind", 5),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=8),
        against=roll("willpower", at=6),
        success=(
            Tier((AddCondition(condition="Seized", lasts="turns", count=SUCCESSES),)),
            Tier((AddCondition(condition="Seized"),), Number(5)),
        ),
        success_line="{user} flings up an arm, and {target} hangs helpless high in the air",
        failure_line="{user} flings up an arm, and {target} stays on the ground",
    ),
    ActionDefinition(
        "Candle",
        about="Light a small flame on the target, up to ten yards off for each success.",
        needs=dots("lure_of_flames", 1),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=4),
        success=_burns(1, 3),
        success_line="{user} snaps {own} fingers, and a tongue of flame licks at {target}",
        failure_line="{user} snaps {own} fingers at {target}, and gets only smoke",
    ),
    ActionDefinition(
        "Palm of Flame",
        about="Set a handful of fire on the target, up to ten yards off for each success.",
        needs=dots("lure_of_flames", 2),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=5),
        success=_burns(1, 4),
        success_line="{user} opens a hand, and fire blooms on {target}",
        failure_line="{user} opens a hand toward {target}, and no fire comes",
    ),
    ActionDefinition(
        "Campfire",
        about="Kindle a fire on the target.",
        needs=dots("lure_of_flames", 3),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=6),
        success=_burns(2, 5),
        success_line="{user} points, and flames leap up around {target}",
        failure_line="{user} points at {target}, and raises only sparks",
    ),
    ActionDefinition(
        "Engulf",
        about="Wrap several foes in a bonfire.",
        needs=dots("lure_of_flames", 4),
        cost=ONE_BLOOD,
        targets="several",
        roll=roll("willpower", at=7),
        success=_burns(2, 7),
        success_line="{user} spreads {own} hands, and a wall of flame closes over {target}",
        failure_line="{user} spreads {own} hands, and the air only shimmers",
    ),
    ActionDefinition(
        "Firestorm",
        about="Call down an inferno on several foes.",
        needs=dots("lure_of_flames", 5),
        cost=ONE_BLOOD,
        targets="several",
        roll=roll("willpower", at=8),
        success=_burns(3, 9),
        success_line="{user} calls down a roaring inferno on {target}",
        failure_line="{user} calls for fire, and a hot wind is all that comes",
    ),
    ConditionDefinition(
        "Seething",
        "Their blood has been stirred against their will.",
        "never",
        modifiers=(Modifier("check", named="Frenzy", harder=1, per=FIGURE),),
    ),
    ConditionDefinition("Potent Blood", "Their generation is lower until the fight closes.", "never"),
    ConditionDefinition("Seized", forbids=EVERYTHING, kept_up=True),
)
