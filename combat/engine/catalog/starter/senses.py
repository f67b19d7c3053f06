"""Animalism and Auspex."""

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    Cause,
    ConditionDefinition,
    Cost,
    Modifier,
    Needs,
    Number,
    Remind,
    RemoveCondition,
    Tier,
)
from combat.engine.catalog.starter.conditions import ACTIONS, EVERYTHING
from combat.engine.catalog.starter.shorthand import brings, by_successes, dots, means, roll, targets


def riding_a_body() -> tuple[Tier, ...]:
    """Subsume the Spirit's successes, which Possession shares."""
    return by_successes(
        {
            1: "The body is theirs, with no Disciplines.",
            2: "The body is theirs, and they can use Auspex in it.",
            3: "The body is theirs, and they can use Auspex and Presence in it.",
            4: "The body is theirs, and they can use Auspex, Presence and Dominate in it.",
            5: "The body is theirs, and they can use Auspex, Presence, Dominate and blood magic in it.",
        },
        AddCondition(condition="Possessed", lasts="kept"),
        AddCondition(to="user", condition="Out of Body", lasts="removed"),
        Remind(
            text="The borrowed body's wounds are the user's too, to be soaked. Its death is their torpor."
        ),
    )


BEAST_LEAVES = RemoveCondition(to="user", condition="Frenzied")
BEAST_ENTERS = AddCondition(condition="Frenzied", lasts="removed")


ALL = (
    ActionDefinition(
        "Feral Whispers",
        about="Meet an animal's eye and ask a favor, which is never its death. The difficulty is 1 "
        "less in its own voice.",
        needs=dots("animalism", 1),
        targets="self",
        roll=roll("manipulation", "animal_ken", at=6),
        success=by_successes(
            {
                1: "It will run a small errand.",
                3: "It will keep at a task for weeks.",
                5: "It will keep at a task for months.",
            }
        ),
        causes=(
            Cause("A predator", 6),
            Cause("Another mammal, or a bird of prey", 7),
            Cause("Any other creature", 8),
        ),
        success_line="{user} murmurs in the tongue of beasts, and is understood",
        failure_line="{user} murmurs in the tongue of beasts, and goes unheeded",
    ),
    ActionDefinition(
        "Beckoning",
        about="Cry out in the voice of one kind of animal, and they come.",
        needs=dots("animalism", 2),
        targets="self",
        roll=roll("charisma", "survival", at=6),
        success=by_successes(
            {
                1: "One animal comes.",
                2: "A quarter of those in earshot come.",
                3: "Half of those in earshot come.",
                4: "Most of those in earshot come.",
                5: "All those in earshot come.",
            }
        ),
        success_line="{user} gives a wild cry, and something answers",
        failure_line="{user} gives a wild cry, and nothing answers",
    ),
    ActionDefinition(
        "Quell the Beast",
        about="Smother the fight in a mortal or an animal.",
        needs=dots("animalism", 3),
        roll=roll("manipulation", "intimidation", at=7),
        adds_up=True,
        success=(
            Tier(
                (AddCondition(condition="Quelled", needs=Needs(target_kinds=("animal", "mortal"))),),
                targets("willpower"),
            ),
        ),
        success_line="{user} catches {target's} eye, and all the fight drains out of {them}",
        failure_line="{user} bears down on {target} with a stare, but the fight is still in {them}",
    ),
    ActionDefinition(
        "Subsume the Spirit",
        about="Leave your body lying, and ride in an animal's.",
        needs=Needs("animalism", 4, user_lacks="Out of Body", target_kinds=("animal",)),
        roll=roll("manipulation", "animal_ken", at=8),
        success=riding_a_body(),
        success_line="{user} goes limp, and a new mind looks out through {target's} eyes",
        failure_line="{user} stares into {target's} eyes, and finds no way in",
    ),
    ActionDefinition(
        "Drawing Out the Beast",
        about="In frenzy or at its brink, drive your Beast into someone else.",
        needs=dots("animalism", 5),
        roll=roll("manipulation", "self_control", at=8),
        success=(
            Tier(
                (BEAST_LEAVES, Remind(text="Choose someone nearby at random, and make them Frenzied.")),
                means="The Beast leaves, and takes someone at random.",
                line="a terrible rage tears loose from {user}, and casts about for a home",
            ),
            Tier(
                (BEAST_LEAVES, BEAST_ENTERS, AddCondition(to="user", condition="Dazed", lasts="turns")),
                Number(2),
                means="It costs the next turn, or else a point of Willpower or a lethal level.",
            ),
            Tier((BEAST_LEAVES, BEAST_ENTERS), Number(3)),
        ),
        failure=(
            AddCondition(to="user", condition="Frenzied", lasts="removed"),
            Remind(text="This frenzy lasts twice as long as usual."),
        ),
        success_line="a terrible rage tears loose from {user} and plunges into {target}",
        failure_line="{user} strains to cast out {own} rage, and the Beast slips its chain",
    ),
    ActionDefinition(
        "Heightened Senses",
        about="Sharpen every sense far past the human.",
        needs=dots("auspex", 1),
        cost=Cost(actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Heightened Senses", lasts="kept")),
        success_line="{user} goes still, and drinks in every sound",
    ),
    ActionDefinition(
        "Aura Perception",
        about="Read the colors of someone's soul, once a scene for each subject.",
        needs=dots("auspex", 2),
        roll=roll("perception", "empathy", at=8),
        success=by_successes(
            {
                1: "They see whether the aura is pale or bright.",
                2: "They see the aura's shade and its main color.",
                3: "They see the aura's colors and their patterns.",
                4: "They see the aura's colors, patterns and subtle shifts.",
                5: "They see all of the aura, down to how its colors mix.",
            }
        ),
        success_line="{user} studies the air around {target}",
        failure_line="{user} squints at {target}, and learns nothing",
    ),
    ActionDefinition(
        "The Spirit's Touch",
        about="Hold a thing, and learn of whoever handled it.",
        needs=dots("auspex", 3),
        targets="self",
        roll=roll("perception", "empathy", at=6),
        success=means("They learn one fact about its last handler for each success."),
        botch=(AddCondition(to="user", condition="Overwhelmed"),),
        causes=(
            Cause("Handled just now, with strong feeling", 5),
            Cause("Handled often", 6),
            Cause("Handled days ago", 7),
            Cause("Barely touched, long ago", 9),
        ),
        success_line="{user's} fingers linger, and {own} gaze goes far away",
        failure_line="{user's} fingers linger, and feel nothing",
        botch_line="visions flood through {user}, who stands lost in them",
    ),
    ActionDefinition(
        "Telepathy",
        about="Send a thought, or read a mind. Reading a supernatural one costs a point of Willpower.",
        needs=dots("auspex", 4),
        roll=roll("intelligence", "subterfuge", at=targets("willpower")),
        success=by_successes(
            {
                1: "They send a thought, or read one thing for each success, but no deep secret.",
                5: "They read one thing for each success, and deep secrets too.",
            },
            Remind(
                text="If this was a reading, take a point of Willpower from the user.",
                needs=Needs(target_kinds=("ghoul", "vampire")),
            ),
        ),
        success_line="{user} looks at {target} as if listening",
        failure_line="{user} looks hard at {target}, and hears only silence",
    ),
    ActionDefinition(
        "Psychic Projection",
        about="Leave your body for a scene, and travel as a spirit.",
        needs=dots("auspex", 5),
        cost=Cost(willpower=1),
        targets="self",
        roll=roll("perception", "occult", at=7),
        success=means(
            "The spirit travels. In an astral fight, Wits stands for Dexterity, Manipulation for "
            "Strength, Intelligence for Stamina, and Willpower for health."
        ),
        causes=(
            Cause("A place near and known", 7),
            Cause("A place far off", 8),
            Cause("A place never seen", 9),
            Cause("The far side of the world", 10),
        ),
        success_line="{user's} eyes empty, like the windows of a house left behind",
        failure_line="{user's} eyes close, and open again",
    ),
    ConditionDefinition(
        "Possessed", "Another's mind is in this body, and chooses what it does.", tied_to="Out of Body"
    ),
    ConditionDefinition(
        "Out of Body",
        "Their mind is in another's body. Let Go brings it home.",
        forbids=("attacks", "deeds", "dodging"),
        tied_to="Possessed",
    ),
    ConditionDefinition(
        "Heightened Senses",
        "They can shoot in the dark.",
        "never",
        modifiers=(
            Modifier("any", rolled="perception", harder=-1, per="auspex"),
            Modifier("to_hit", harder=-1, while_has="In Darkness"),
        ),
    ),
    ConditionDefinition("Overwhelmed", "Lost in visions for half an hour.", forbids=EVERYTHING),
    ConditionDefinition("Quelled", forbids=ACTIONS),
)
