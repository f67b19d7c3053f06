"""Shadow, and the paths of blood magic."""

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    Cost,
    Damage,
    Needs,
    Number,
    Strike,
    Summon,
    TakeBlood,
    Tier,
    Weapon,
)
from combat.engine.catalog.starter.shorthand import SUCCESSES, brings, dots, roll, users

ONE_BLOOD = Cost(blood=1)


def _burns(levels: int, soak_difficulty: int) -> tuple[Tier, ...]:
    fire = Damage(
        amount=Number(levels), type="aggravated", soak="fortitude", soak_difficulty=soak_difficulty, fire=True
    )
    return brings(fire, AddCondition(condition="burning"))


ROWS = (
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
)
