"""Necromancy's Sepulchre, Bone and Ash paths."""

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    Cause,
    ConditionDefinition,
    Cost,
    Damage,
    Factor,
    Needs,
    Number,
    Remind,
    Summon,
    TakeBlood,
    Tier,
)
from combat.engine.catalog.starter.conditions import EVERYTHING
from combat.engine.catalog.starter.shorthand import (
    ONE_BLOOD,
    SUCCESSES,
    brings,
    by_successes,
    dots,
    means,
    roll,
    targets,
    upkeep,
    users,
)


def binds_a_ghost(difficulty: int, successes: int) -> tuple[Tier, ...]:
    return means(
        f"It is bound a night for each success. To leave, it needs {successes} successes on Willpower at "
        f"difficulty {difficulty}, and each roll costs it an aggravated level."
    )


ALL = (
    ActionDefinition(
        "Insight",
        about="Look into a corpse's eyes, and see what they last saw.",
        needs=dots("sepulchre_path", 1),
        targets="self",
        roll=roll("perception", "occult", at=8),
        success=by_successes(
            {
                1: "They get a sense of how it died.",
                2: "They see its last seconds.",
                3: "They see its last minutes.",
                4: "They see its last half hour.",
                5: "They see its last hour.",
            }
        ),
        causes=(
            Cause("A mortal's corpse", 8),
            Cause("A vampire's corpse", 10),
        ),
        success_line="{user} gazes into dead eyes, and flinches",
        failure_line="{user} gazes into dead eyes, and they are only glass",
    ),
    ActionDefinition(
        "Summon Soul",
        about="Call a ghost by its name.",
        needs=dots("sepulchre_path", 2),
        targets="self",
        roll=roll("perception", "occult", at=7),
        success=means("The ghost comes, and stays for the scene."),
        success_line="{user} calls a name, and the air turns cold",
        failure_line="{user} calls a name, and the dead keep silent",
    ),
    ActionDefinition(
        "Compel Soul",
        about="Bend a ghost to your will. Losing the contest costs Willpower.",
        needs=dots("sepulchre_path", 3),
        roll=roll("manipulation", "occult", at=targets("willpower")),
        against=roll("willpower", at=6),
        success=by_successes(
            {
                1: "The ghost owes about one task for each success.",
                5: "The ghost must do anything, for up to a month.",
            }
        ),
        failure=(Remind(text="If the ghost won the contest, it costs the user Willpower."),),
        success_line="{user} speaks in a dead tongue, and {target} bows",
        failure_line="{user} speaks in a dead tongue, and {target} will not bow",
    ),
    ActionDefinition(
        "Haunting",
        about="Bind a ghost to a place or a thing. The difficulty is never less than 4.",
        needs=dots("sepulchre_path", 4),
        roll=roll("manipulation", "occult", at=targets("willpower")),
        success=binds_a_ghost(10, 2),
        success_line="{user} scratches a circle, and {target} cannot cross it",
        failure_line="{user} scratches a circle, and {target} drifts over it",
    ),
    ActionDefinition(
        "Torment",
        about="Strike from this side of the Shroud at a fighter who has the condition Ghost.",
        needs=Needs("sepulchre_path", 5, target_has="Ghost"),
        roll=roll("stamina", "empathy", at=targets("willpower")),
        success=brings(Damage(amount=SUCCESSES, soak="none")),
        success_line="{user} rakes the air, and {target} wails",
        failure_line="{user} rakes the air, and {target} feels nothing",
    ),
    ActionDefinition(
        "Tremens",
        about="Make dead flesh stir. It never attacks.",
        needs=dots("bone_path", 1),
        cost=ONE_BLOOD,
        targets="self",
        roll=roll("dexterity", "occult", at=6),
        success=by_successes(
            {
                1: "The corpse twitches, or makes one simple move.",
                5: "The corpse moves as planned when a chosen thing happens.",
            }
        ),
        success_line="{user's} fingers jerk, and dead flesh jerks with them",
        failure_line="{user's} fingers jerk, and the dead lie still",
    ),
    ActionDefinition(
        "Apprentice's Brooms",
        about="Raise corpses to fetch, dig or carry.",
        needs=dots("bone_path", 2),
        cost=Cost(blood=1, willpower=1),
        targets="self",
        roll=roll("wits", "occult", at=7),
        success=means("A corpse rises for each success, and works at one chore until it is done."),
        success_line="at a word from {user}, the dead get up and go to work",
        failure_line="{user} orders the dead to work, and they lie where they are",
    ),
    ActionDefinition(
        "Shambling Hordes",
        about="Raise corpses to fight, for a point of blood each.",
        needs=dots("bone_path", 3),
        cost=Cost(willpower=1),
        targets="self",
        roll=roll("wits", "occult", at=8),
        success=brings(
            Summon(
                name="Zombie",
                count=Number(plus=(Factor("successes"),), most=users("blood")),
                strength=Number(3),
                dexterity=Number(2),
                brawl=Number(2),
                soak=Number(4),
                boxes=10,
                shambles=True,
            ),
            TakeBlood(amount=SUCCESSES),
            Remind(text="Only wounds from fire, claws and fangs cost zombies dice: add those yourself."),
        ),
        success_line="{user} calls, and the dead come lurching",
        failure_line="{user} calls, and the dead sleep on",
    ),
    ActionDefinition(
        "Soul Stealing",
        about="Pull the soul out of a living body.",
        needs=Needs("bone_path", 4, target_kinds=("ghoul", "mortal")),
        cost=Cost(willpower=1),
        roll=roll("willpower", at=6),
        against=roll("willpower", at=6),
        success=means("The soul is out for an hour for each success.", AddCondition(condition="Catatonic")),
        success_line="{user} tugs at the air, and {target} stands empty",
        failure_line="{user} tugs at the air, and {target} only shivers",
    ),
    ActionDefinition(
        "Daemonic Possession",
        about="Put a willing soul into a body that is less than half an hour dead.",
        needs=dots("bone_path", 5),
        targets="self",
        success=means(
            "The soul has the body. A vampire's corpse first takes 5 successes in an opposed Willpower roll."
        ),
        success_line="{user} breathes into a dead mouth, and it gasps",
    ),
    ActionDefinition(
        "Shroudsight",
        about="Look into the lands of the dead.",
        needs=dots("ash_path", 1),
        targets="self",
        roll=roll("perception", "alertness", at=7),
        success=means("They see the Shadowlands and their ghosts for the scene."),
        success_line="{user's} eyes cloud over, and follow things that nobody else can see",
        failure_line="{user} peers about, and sees only this world",
    ),
    ActionDefinition(
        "Lifeless Tongues",
        about="Talk with ghosts as with the living.",
        needs=dots("ash_path", 2),
        cost=Cost(willpower=1),
        targets="self",
        roll=roll("perception", "occult", at=6),
        success=means("They and the ghosts nearby can hear and understand each other."),
        success_line="{user} speaks to the empty air, and pauses for its answer",
        failure_line="{user} speaks to the empty air, and gets no answer",
    ),
    ActionDefinition(
        "Dead Hand",
        about="Reach through the Shroud, to touch the dead and be touched by them.",
        needs=dots("ash_path", 3),
        cost=Cost(willpower=1),
        targets="self",
        roll=roll("wits", "occult", at=7),
        success=brings(AddCondition(to="user", condition="Dead Hand", lasts="kept")),
        success_line="{user's} hands turn gray, and close on something unseen",
        failure_line="{user} gropes at the air, and touches nothing",
    ),
    ActionDefinition(
        "Ex Nihilo",
        about="Draw a door, and walk through it into the Underworld.",
        needs=dots("ash_path", 4),
        cost=Cost(blood=2, willpower=2),
        targets="self",
        roll=roll("stamina", "occult", at=8),
        success=means(
            "The door opens on the Underworld. Coming back takes a point of Willpower, and this "
            "roll at difficulty 6."
        ),
        success_line="{user} chalks a door, and it swings open on the dark",
        failure_line="{user} chalks a door, and it is only chalk",
    ),
    ActionDefinition(
        "Shroud Mastery",
        about="Thin or thicken the wall between the living and the dead.",
        needs=dots("ash_path", 5),
        cost=Cost(willpower=2),
        targets="self",
        roll=roll("willpower", at=9),
        success=means(
            "Ghosts' difficulty to cross goes up or down by the successes, within 3 to 10. It "
            "fades by 1 an hour."
        ),
        success_line="{user} spreads {own} arms, and the air changes as before a storm",
        failure_line="{user} spreads {own} arms, and the air does not stir",
    ),
    ConditionDefinition(
        "Ghost",
        "One of the restless dead.",
    ),
    ConditionDefinition("Catatonic", "The body lives, with no soul in it.", forbids=EVERYTHING),
    ConditionDefinition(
        "Dead Hand",
        "They and ghosts can strike each other. Let Go ends it.",
        "never",
        reactions=upkeep("Dead Hand", "blood"),
    ),
)
