"""Obfuscate and Obtenebration."""

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    ConditionDefinition,
    Cost,
    Damage,
    Modifier,
    Number,
    Offering,
    RemoveCondition,
    Summon,
    Tier,
    Weapon,
)
from combat.engine.catalog.starter.conditions import SEES_IN_THE_DARK, TERRIFIES
from combat.engine.catalog.starter.shorthand import (
    ONE_BLOOD,
    SUCCESSES,
    brings,
    by_successes,
    dots,
    roll,
    targets,
    users,
)

UNSEEN = AddCondition(to="user", condition="Unseen", lasts="until_attack")


ALL = (
    ActionDefinition(
        "Cloak of Shadows",
        about="Go unseen while you keep still and silent behind some cover.",
        needs=dots("obfuscate", 1),
        cost=Cost(actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Cloaked", lasts="until_attack")),
        success_line="{user} keeps very still, and slips out of everyone's notice",
    ),
    ActionDefinition(
        "Unseen Presence",
        about="Walk unnoticed until you strike.",
        needs=dots("obfuscate", 2),
        cost=Cost(actions=0),
        targets="self",
        success=brings(UNSEEN),
        success_line="{user} slips out of everyone's notice",
    ),
    ActionDefinition(
        "Mask of a Thousand Faces",
        about="Seem to be someone else. Higher Auspex sees through it.",
        needs=dots("obfuscate", 3),
        targets="self",
        roll=roll("manipulation", "performance", at=7),
        success=by_successes(
            {
                1: "They look slightly different.",
                2: "Nobody recognizes them.",
                3: "They look as they wish.",
                4: "They look as they wish, with the voice and manner to match.",
                5: "They can seem of any sex, age or size.",
            }
        ),
        success_line="{user's} face is suddenly hard to place",
        failure_line="{user's} features waver, and settle as they were",
    ),
    ActionDefinition(
        "Vanish",
        about="Fade from view while they watch.",
        needs=dots("obfuscate", 4),
        targets="self",
        roll=roll("charisma", "stealth", at=targets("wits", "alertness")),
        success=(
            Tier((AddCondition(to="user", condition="Blurred"),), line="{user} fades to a blur"),
            Tier((RemoveCondition(to="user", condition="Blurred"), UNSEEN), Number(4)),
        ),
        success_line="{user} fades from sight like breath on a blade",
        failure_line="{user} wavers for a moment, but too many eyes are watching",
    ),
    ActionDefinition(
        "Cloak the Gathering",
        about="Hide companions with you, one for each dot of Stealth. If you strike, all are seen.",
        needs=dots("obfuscate", 5),
        cost=Cost(actions=0),
        targets="several",
        most_targets=users("stealth"),
        success=brings(
            AddCondition(condition="Unseen", lasts="until_attack"),
            UNSEEN,
        ),
        success_line="{user} draws {target} close, and out of everyone's notice",
    ),
    ActionDefinition(
        "Shadow Play",
        about="Set the target's own shadow to smothering them.",
        needs=dots("obtenebration", 1),
        cost=Cost(blood=1, actions=0),
        success=brings(AddCondition(condition="Shadow Play")),
        success_line="at a sign from {user}, the shadows coil around {target}",
    ),
    ActionDefinition(
        "Shroud of Night",
        about="Drown several foes in a darkness that clings.",
        needs=dots("obtenebration", 2),
        targets="several",
        roll=roll("manipulation", "occult", at=7),
        success=brings(AddCondition(condition="In Shadow")),
        success_line="darkness pours from {user} and swallows {target}",
        failure_line="the shadows stir at {user's} call, and sink back",
    ),
    ActionDefinition(
        "Arms of the Abyss",
        about="Call up tentacles of shadow to fight for you.",
        needs=dots("obtenebration", 3),
        cost=ONE_BLOOD,
        targets="self",
        roll=roll("manipulation", "occult", at=7),
        success=brings(
            Summon(
                name="Shadow Arm",
                count=SUCCESSES,
                strength=users("obtenebration"),
                dexterity=users("obtenebration"),
                brawl=users("brawl"),
                soak=users("stamina", "fortitude"),
                weapon=Weapon("Coils of Shadow", dice=1),
            )
        ),
        success_line="black tentacles uncoil from {user's} shadow",
        failure_line="{user} calls into the dark, and nothing answers",
    ),
    ActionDefinition(
        "Black Metamorphosis",
        about="Become half shadow, with tentacles that chill what they touch.",
        needs=dots("obtenebration", 4),
        cost=Cost(blood=2),
        targets="self",
        roll=roll("manipulation", "courage", at=7),
        success=brings(AddCondition(to="user", condition="Black Metamorphosis"), SEES_IN_THE_DARK, TERRIFIES),
        botch=(Damage(to="user", amount=Number(2), soak="none"),),
        success_line="darkness bursts from {user's} ribs in writhing coils",
        failure_line="darkness ripples under {user's} skin, and subsides",
        botch_line="the darkness turns inward, and gnaws at {user}",
    ),
    ActionDefinition(
        "Tenebrous Form",
        about="Become a living shadow, which smothers as Shroud of Night does.",
        needs=dots("obtenebration", 5),
        cost=Cost(blood=3),
        targets="self",
        success=brings(
            AddCondition(to="user", condition="Tenebrous Form", lasts="kept"), SEES_IN_THE_DARK, TERRIFIES
        ),
        success_line="{user} melts into a pool of living darkness",
    ),
    ConditionDefinition(
        "Cloaked", "Unseen until they move.", "unless_disguised", hides=True, ends_on="action"
    ),
    ConditionDefinition("Unseen", seen="unless_disguised", hides=True),
    ConditionDefinition("Blurred", modifiers=(Modifier("to_hit", "against", harder=2),)),
    ConditionDefinition("Shadow Play", modifiers=(Modifier("soak", dice=-1),)),
    ConditionDefinition("In Shadow", modifiers=(Modifier("to_hit", harder=2), Modifier("soak", dice=-2))),
    ConditionDefinition(
        "Black Metamorphosis",
        "Their touch takes 2 dice from a foe's Stamina rolls, as it does from soak.",
        modifiers=(
            Modifier("soak", "against", "hand_to_hand", dice=-2),
            Modifier("any", rolled="intimidation", dice=3),
        ),
        immune=("In Darkness",),
        extra_actions=1,
        offers=Offering("attacked", "Terror"),
    ),
    ConditionDefinition(
        "Tenebrous Form",
        "A shadow with no body. Let Go ends it.",
        modifiers=(Modifier("check", named="Rötschreck", harder=1),),
        forbids=("attacks",),
        wards=True,
        wards_off_powers=True,
        immune=("staked", "In Darkness"),
        offers=Offering("attacked", "Terror"),
    ),
)
