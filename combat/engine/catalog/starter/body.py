"""Protean and Vicissitude."""

from combat.engine.basics import MOST_DICE
from combat.engine.catalog.schema import (
    FIGURE,
    ActionDefinition,
    AddCondition,
    Boost,
    Cause,
    ChangeTrait,
    ConditionDefinition,
    Cost,
    Damage,
    Modifier,
    Offering,
    Reaction,
    Remind,
    RemoveCondition,
    Weapon,
)
from combat.engine.catalog.starter.conditions import EVERYTHING, SEES_IN_THE_DARK, TERRIFIES
from combat.engine.catalog.starter.shorthand import (
    LESS_SUCCESSES,
    ONE_BLOOD,
    SUCCESSES,
    brings,
    by_successes,
    dots,
    roll,
)

ROWS = (
    ActionDefinition(
        "Eyes of the Beast",
        about="See in pitch darkness, with eyes that glow red.",
        needs=dots("protean", 1),
        targets="self",
        success=brings(AddCondition(to="user", condition="Eyes of the Beast"), SEES_IN_THE_DARK),
        success_line="{user's} eyes kindle red",
    ),
    ActionDefinition(
        "Feral Claws",
        about="Grow talons that tear undead flesh.",
        needs=dots("protean", 2),
        cost=Cost(blood=1, actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Feral Claws")),
        success_line="{user's} fingers lengthen into talons",
    ),
    ActionDefinition(
        "Earth Meld",
        about="Sink into bare soil, out of the sun's reach.",
        needs=dots("protean", 3),
        cost=ONE_BLOOD,
        targets="self",
        success=brings(AddCondition(to="user", condition="In the Earth", lasts="kept")),
        success_line="{user} sinks into the earth as if it were water",
    ),
    ActionDefinition(
        "Shape of the Beast",
        about="Become a wolf.",
        needs=dots("protean", 4),
        cost=Cost(blood=1, actions=3),
        targets="self",
        success=brings(AddCondition(to="user", condition="Shape of the Beast")),
        success_line="{user} drops to all fours and rises a wolf",
    ),
    ActionDefinition(
        "Mist Form",
        about="Become a mist that no weapon can touch.",
        needs=dots("protean", 5),
        cost=Cost(blood=1, actions=3),
        targets="self",
        success=brings(AddCondition(to="user", condition="Mist Form")),
        success_line="{user} thins away into mist",
    ),
    ActionDefinition(
        "Malleable Visage",
        about="Reshape your own face and form, for a point of blood a part.",
        needs=dots("vicissitude", 1),
        cost=Cost(chosen_blood=True),
        targets="self",
        roll=roll("intelligence", "medicine", at=6),
        success=by_successes(
            {
                1: "The change is made, and lasts.",
                5: "The change is made, and lasts. A copy of someone is flawless.",
            }
        ),
        causes=(
            Cause("A change", 6),
            Cause("A copy of someone, rolled with Perception", 8),
            Cause("More Appearance", 9),
        ),
        success_line="{user} kneads {own} own face like dough",
        failure_line="{user} kneads {own} own face, and nothing changes",
    ),
    ActionDefinition(
        "Fleshcraft",
        about="Mold another's flesh. Whoever is unwilling must be held first.",
        needs=dots("vicissitude", 2),
        roll=roll("dexterity", "medicine", at=5),
        success=brings(
            ChangeTrait(to="target", trait="appearance", dots=LESS_SUCCESSES),
            Remind(
                text="This disfigures. To beautify, raise Appearance by the successes in its place; to pad, "
                "add Padded with the successes as its figure."
            ),
        ),
        causes=(
            Cause("Crude work", 5),
            Cause("Padding against blows", 8),
            Cause("Fine work", 9),
        ),
        success_line="{target's} flesh runs like wax under {user's} fingers",
        failure_line="{user} pulls at {target's} flesh, and it keeps its shape",
    ),
    ActionDefinition(
        "Bonecraft",
        about="Turn the target's own bones against them.",
        needs=dots("vicissitude", 3),
        roll=roll("strength", "medicine", at=7),
        success=brings(Damage(amount=SUCCESSES, soak="no_armor")),
        success_line="{user} lays hold of {target}, whose bones twist like wet clay",
        failure_line="{user's} fingers dig at {target} and find no purchase",
    ),
    ActionDefinition(
        "Horrid Form",
        about="Swell into a spined monster.",
        needs=dots("vicissitude", 4),
        cost=Cost(blood=2),
        targets="self",
        success=brings(AddCondition(to="user", condition="Horrid Form")),
        success_line="{user} swells and splits into a towering thing of spines",
    ),
    ActionDefinition(
        "Bloodform",
        about="Dissolve into living blood.",
        needs=dots("vicissitude", 5),
        targets="self",
        success=brings(AddCondition(to="user", condition="Bloodform", lasts="kept"), TERRIFIES),
        success_line="{user} dissolves in a wave of blood that moves by itself",
    ),
    ConditionDefinition(
        "Eyes of the Beast",
        "Social rolls with mortals are at +1 difficulty.",
        "unless_disguised",
        immune=("In Darkness",),
    ),
    ConditionDefinition(
        "Feral Claws",
        seen="unless_disguised",
        weapon=Weapon("Claws", "table", damage_type="aggravated", role="default"),
    ),
    ConditionDefinition(
        "In the Earth",
        "Safe from the sun, until Let Go or a blow brings them up.",
        modifiers=(Modifier("soak", named="sun", levels=-MOST_DICE),),
        forbids=EVERYTHING,
        reactions=(
            Reaction(
                "is_hit",
                (
                    RemoveCondition(to="user", condition="In the Earth"),
                    AddCondition(to="user", condition="Unearthed", lasts="turns"),
                ),
            ),
        ),
    ),
    ConditionDefinition(
        "Unearthed",
        "Thrown up out of the soil, and half blind with it.",
        modifiers=(Modifier("initiative", dice=-2), Modifier("any", rolled="perception", harder=2)),
    ),
    ConditionDefinition("Shape of the Beast", weapon=Weapon("Fangs", "bite", 1, "aggravated", "only")),
    ConditionDefinition("Mist Form", forbids=("attacks",), wards=True),
    ConditionDefinition(
        "Padded",
        "Muscle molded into armor. Each die can cost a health level in place of Strength.",
        "never",
        boosts=(Boost("strength", -1, FIGURE),),
        modifiers=(Modifier("soak", dice=1, per=FIGURE),),
    ),
    ConditionDefinition(
        "Horrid Form",
        boosts=(Boost("strength", 3), Boost("dexterity", 3), Boost("stamina", 3)),
        modifiers=(Modifier("damage", weapons="natural", dice=1),),
    ),
    ConditionDefinition(
        "Bloodform",
        "Let Go ends it. A leg or a torso that is lost costs 2 blood, and another part 1.",
        forbids=("attacks",),
        wards=True,
        wards_off_powers=True,
        immune=("staked",),
        offers=Offering("attacked", "Terror"),
    ),
)
