"""Disciplines that work on minds and senses."""

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    CallCheck,
    Cost,
    Damage,
    Factor,
    Needs,
    Number,
    Remind,
    RemoveCondition,
    Tier,
)
from combat.engine.catalog.starter.shorthand import SUCCESSES, brings, dots, roll, targets

UNSEEN = AddCondition(to="user", condition="Unseen", lasts="until_attack")
COWED = AddCondition(condition="Cowed", lasts="turns", dice=Number(plus=(Factor("successes", times=-1),)))

ROWS = (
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
        success=brings(Remind(text="The suggestion takes hold. More successes carry a harder one.")),
        success_line="{user} holds {target's} gaze and murmurs, and {their} face goes slack",
        failure_line="{user} murmurs to {target}, and the words slide off",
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
        "Awe",
        about="Draw every eye, and win them over.",
        needs=dots("presence", 1),
        targets="self",
        roll=roll("charisma", "performance", at=7),
        success=brings(Remind(text="Those nearby are drawn to them. More successes sway more people.")),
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
        "Majesty",
        about="Stand so far above them that few dare to strike.",
        needs=dots("presence", 5),
        cost=Cost(willpower=1, actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Majesty")),
        success_line="{user} stands forth like a god, and it seems a sacrilege to raise a hand",
    ),
)
