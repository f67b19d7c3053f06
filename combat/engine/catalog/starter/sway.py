"""Dominate and Presence."""

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    Cause,
    ChangeTrait,
    ConditionDefinition,
    Cost,
    Factor,
    Needs,
    Number,
    Offering,
    Remind,
    Tier,
)
from combat.engine.catalog.starter.conditions import ACTIONS
from combat.engine.catalog.starter.senses import riding_a_body
from combat.engine.catalog.starter.shorthand import (
    LESS_SUCCESSES,
    brings,
    by_successes,
    dots,
    means,
    roll,
    targets,
    users,
)

COWED = AddCondition(condition="Cowed", lasts="turns", dice=LESS_SUCCESSES)
WILL_IS_SPENT = Number(1, (Factor("target", "willpower_left", -1),))


ALL = (
    ActionDefinition(
        "Command",
        about="One word, which must be obeyed.",
        needs=Needs("dominate", 1, not_elder=True),
        roll=roll("manipulation", "intimidation", at=targets("willpower")),
        success=brings(AddCondition(condition="Commanded", lasts="turns")),
        success_line="one word from {user} stops {target} cold",
        failure_line="{user} barks a command, and {target} pays it no heed",
    ),
    ActionDefinition(
        "Mesmerize",
        about="Plant a suggestion behind the target's eyes.",
        needs=Needs("dominate", 2, not_elder=True),
        roll=roll("manipulation", "leadership", at=targets("willpower")),
        success=means("The suggestion takes hold. More successes carry a harder one."),
        success_line="{user} holds {target's} gaze and murmurs, and {their} face goes slack",
        failure_line="{user} murmurs to {target}, and the words slide off",
    ),
    ActionDefinition(
        "The Forgetful Mind",
        about="Meet the target's eye, and rewrite what they remember.",
        needs=Needs("dominate", 3, not_elder=True),
        roll=roll("wits", "subterfuge", at=targets("willpower")),
        success=by_successes(
            {
                1: "One memory is hidden for a day.",
                2: "One memory is gone for good.",
                3: "Small things in a memory can be changed.",
                4: "A whole scene can be changed or removed.",
                5: "Years of a life can be rewritten.",
            }
        ),
        success_line="{user} talks low and steadily, and {target} blinks like a sleeper waking",
        failure_line="{user} tells {target} how it was, and is not believed",
    ),
    ActionDefinition(
        "Conditioning",
        about="Wear down a will over months, one roll a scene.",
        needs=Needs("dominate", 4, not_elder=True),
        roll=roll("charisma", "leadership", at=targets("willpower")),
        success=means(
            "Add the successes to those so far. At 5 to 10 times their Self-Control the target is "
            "a thrall, and others Dominate them at +2 difficulty."
        ),
        success_line="{user} says the same soft words again, and {target} nods along",
        failure_line="{user} says the same soft words again, and {target} does not nod",
    ),
    ActionDefinition(
        "Possession",
        about="Strip away a mortal's Willpower. When none is left, Take the Body.",
        needs=Needs("dominate", 5, target_kinds=("mortal",)),
        cost=Cost(willpower=1),
        roll=roll("charisma", "intimidation", at=7),
        against=roll("willpower", at=7),
        success=brings(
            ChangeTrait(to="target", trait="willpower_left", dots=LESS_SUCCESSES, lasting=False),
            Remind(
                text="They have no Willpower left: the user can now Take the Body.",
                needs=Needs(only_if=WILL_IS_SPENT),
            ),
        ),
        success_line="{user} locks eyes with {target}, whose will begins to crumble",
        failure_line="{user} locks eyes with {target}, who stares right back",
    ),
    ActionDefinition(
        "Take the Body",
        about="The end of Possession: ride in a mortal who has no Willpower left.",
        needs=Needs("dominate", 5, user_lacks="Out of Body", target_kinds=("mortal",), only_if=WILL_IS_SPENT),
        roll=roll("manipulation", "intimidation", at=7),
        success=riding_a_body(),
        success_line="{user} goes limp, and someone else smiles with {target's} mouth",
        failure_line="{user} presses in behind {target's} eyes, and is pushed out",
    ),
    ActionDefinition(
        "Awe",
        about="Draw every eye, and win them over.",
        needs=dots("presence", 1),
        targets="self",
        roll=roll("charisma", "performance", at=7),
        success=means("Those nearby are drawn to them. More successes sway more people."),
        success_line="for a heartbeat, nobody can look at anything but {user}",
        failure_line="{user} reaches for the crowd's gaze, and cannot hold it",
    ),
    ActionDefinition(
        "Dread Gaze",
        about="Show the target the monster that you are.",
        needs=dots("presence", 2),
        roll=roll("charisma", "intimidation", at=targets("wits", "courage")),
        success=(
            Tier((COWED,)),
            Tier(
                (COWED, AddCondition(condition="Fleeing", lasts="turns")),
                Number(3),
                line="{user} turns a terrible face on {target}, who flees in terror",
            ),
        ),
        success_line="{user} turns a terrible face on {target}, who quails",
        failure_line="{user} snarls at {target}, who does not flinch",
    ),
    ActionDefinition(
        "Entrancement",
        about="Make the target long to serve you. They can resist with Willpower, as with all Presence.",
        needs=dots("presence", 3),
        roll=roll("appearance", "empathy", at=targets("willpower")),
        success=by_successes(
            {
                1: "They are a willing servant for an hour.",
                2: "They are a willing servant for a day.",
                3: "They are a willing servant for a week.",
                4: "They are a willing servant for a month.",
                5: "They are a willing servant for a year.",
            },
            AddCondition(condition="Entranced"),
        ),
        success_line="{user} smiles, and {target} has eyes for nobody else",
        failure_line="{user} smiles at {target}, and the smile is not returned",
    ),
    ActionDefinition(
        "Summon",
        about="Call someone you have met, from any distance. They can resist with Willpower.",
        needs=dots("presence", 4),
        targets="self",
        roll=roll("charisma", "subterfuge", at=5),
        success=by_successes(
            {
                1: "They come, slowly and in doubt.",
                3: "They come, at a steady pace.",
                5: "They come at once, whatever it costs.",
            }
        ),
        causes=(
            Cause("Presence has worked on them before", 4),
            Cause("Someone known", 5),
            Cause("Someone barely met", 7),
            Cause("Presence has failed on them before", 8),
        ),
        success_line="{user} breathes a name, and waits with perfect confidence",
        failure_line="{user} breathes a name, and it falls flat",
    ),
    ActionDefinition(
        "Majesty",
        about="Stand so far above them that few dare to strike.",
        needs=dots("presence", 5),
        cost=Cost(willpower=1, actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Majesty")),
        success_line="{user} stands forth like a god, and it seems a sacrilege to raise a hand",
    ),
    ConditionDefinition("Commanded", forbids=ACTIONS, takes_order=True, urges="Flee"),
    ConditionDefinition("Cowed"),
    ConditionDefinition(
        "Entranced",
        "A willing servant of whoever caused it.",
    ),
    ConditionDefinition(
        "Majesty",
        seen="unless_disguised",
        offers=Offering("attacked", "Courage", users("charisma", "intimidation")),
    ),
)
