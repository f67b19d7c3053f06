"""Chimerstry and Dementation."""

from combat.engine.catalog.schema import (
    FIGURE,
    ActionDefinition,
    AddCondition,
    CallCheck,
    Cause,
    ConditionDefinition,
    Cost,
    Damage,
    Modifier,
    Needs,
    Number,
    Remind,
)
from combat.engine.catalog.starter.shorthand import (
    ONE_BLOOD,
    SUCCESSES,
    brings,
    by_successes,
    dots,
    lasting,
    means,
    roll,
    targets,
)
from combat.engine.traits import VIRTUES

STIRRED = Remind(text="Set Impassioned's figure: 1 or 2 to inflame them, −1 or −2 to dull them.")


ALL = (
    ActionDefinition(
        "Ignis Fatuus",
        about="A still illusion that fools one sense.",
        needs=dots("chimerstry", 1),
        cost=Cost(willpower=1),
        targets="self",
        success=means("It fools one sense, until its maker leaves or someone sees through it."),
        success_line="{user's} fingers trace a small shape in the air",
    ),
    ActionDefinition(
        "Fata Morgana",
        about="A still illusion that fools every sense.",
        needs=dots("chimerstry", 2),
        cost=Cost(blood=1, willpower=1),
        targets="self",
        success=means("It fools every sense, until its maker leaves or someone sees through it."),
        success_line="{user} sweeps a hand across the scene, as a painter might",
    ),
    ActionDefinition(
        "Apparition",
        about="Set one of your illusions moving.",
        needs=dots("chimerstry", 3),
        cost=ONE_BLOOD,
        targets="self",
        success=means(
            "The illusion moves. Before any other rolled action its maker rolls Willpower, or it fades."
        ),
        success_line="{user's} fingers twitch like a puppeteer's",
    ),
    ActionDefinition(
        "Permanency",
        about="Make one of your illusions stay when you have gone.",
        needs=dots("chimerstry", 4),
        cost=ONE_BLOOD,
        targets="self",
        success=means("The illusion stays without its maker, until it is dissolved or seen through."),
        success_line="{user} presses a palm to the air, as if setting a seal",
    ),
    ActionDefinition(
        "Horrid Reality",
        about="An illusion so real that it wounds, though it cannot kill.",
        needs=dots("chimerstry", 5),
        cost=Cost(willpower=2),
        roll=roll("manipulation", "subterfuge", at=targets("perception", "self_control")),
        success=brings(Damage(amount=SUCCESSES, soak="none", spares=True)),
        success_line="{user} gestures, and {target} screams at something that nobody else can see",
        failure_line="{user} spins a nightmare for {target}, who sees straight through it",
    ),
    ActionDefinition(
        "Passion",
        about="Fan what the target feels to a blaze, or damp it to ash.",
        needs=dots("dementation", 1),
        roll=roll("charisma", "empathy", at=targets("humanity")),
        success=lasting(
            ("a turn", "an hour", "a night", "a week", "a month", "three months"),
            AddCondition(condition="Impassioned", dice=Number(1)),
            STIRRED,
        ),
        success_line="a word from {user} plucks at {target's} heart",
        failure_line="{user} needles {target}, who is unmoved",
    ),
    ActionDefinition(
        "The Haunting",
        about="Plague the target with glimpses and whispers.",
        needs=dots("dementation", 2),
        cost=ONE_BLOOD,
        roll=roll("manipulation", "subterfuge", at=targets("perception", "self_control")),
        success=by_successes(
            {
                1: "The visions come for a night.",
                2: "The visions come for two nights.",
                3: "The visions come for a week.",
                4: "The visions come for a month.",
                5: "The visions come for three months.",
                6: "The visions come for a year.",
            },
            Remind(text="When a vision strikes, you may take dice from them for a turn or two."),
        ),
        success_line="{user} whispers, and {target} starts at something that is not there",
        failure_line="{user} whispers to {target}, and nothing comes of it",
    ),
    ActionDefinition(
        "Eyes of Chaos",
        about="Find the pattern in a person, a code or a scatter of leaves.",
        needs=dots("dementation", 3),
        targets="self",
        roll=roll("perception", "occult", at=7),
        success=means("They read a person's true Nature, or the meaning of a pattern."),
        causes=(
            Cause("A simple pattern", 5),
            Cause("A friend's Nature", 6),
            Cause("A hidden message", 7),
            Cause("An acquaintance's Nature", 8),
            Cause("A stranger's Nature", 9),
        ),
        success_line="{user} stares at nothing much, and begins to smile",
        failure_line="{user} stares at nothing much, and frowns",
    ),
    ActionDefinition(
        "Voice of Madness",
        about="A few words that drive listeners to terror or rage.",
        needs=dots("dementation", 4),
        cost=Cost(blood=1),
        targets="several",
        most_targets=SUCCESSES,
        roll=roll("manipulation", "empathy", at=7),
        success=brings(
            CallCheck(check="Frenzy", difficulty=Number(8), needs=Needs(target_kinds=("vampire",))),
            AddCondition(condition="Fleeing", needs=Needs(target_kinds=("animal", "ghoul", "mortal"))),
        ),
        success_line="{user} speaks softly, and something behind {target's} eyes gives way",
        failure_line="{user} murmurs of terrible things, and {target} will not hear",
    ),
    ActionDefinition(
        "Total Insanity",
        about="Hold the target's attention for a whole turn, and break their mind.",
        needs=dots("dementation", 5),
        cost=ONE_BLOOD,
        roll=roll("manipulation", "intimidation", at=targets("willpower")),
        success=lasting(
            ("a turn", "a night", "a week", "a month", "a year"),
            AddCondition(condition="Deranged"),
            Remind(
                text="Choose five derangements. When you allow it, as much Willpower as the successes ends "
                "them."
            ),
        ),
        success_line="{user} holds {target's} gaze, and {their} reason comes apart",
        failure_line="{user} pours madness at {target}, whose mind holds",
    ),
    ConditionDefinition(
        "Impassioned",
        "Their feelings run wild. With a figure below 0, they are dulled.",
        "never",
        modifiers=tuple(Modifier("any", rolled=virtue, harder=1, per=FIGURE) for virtue in VIRTUES),
        most_figure=2,
    ),
    ConditionDefinition(
        "Deranged",
        "Five derangements at once, of the Storyteller's choosing.",
    ),
)
