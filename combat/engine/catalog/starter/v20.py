"""Where V20's figures differ from Revised's, which the other starter definitions have."""

from typing import Any

from msgspec.structs import replace

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    Catalog,
    Cause,
    ConditionDefinition,
    Cost,
    Modifier,
    Number,
)
from combat.engine.catalog.starter import checks
from combat.engine.catalog.starter.necromancy import binds_a_ghost
from combat.engine.catalog.starter.shorthand import ONE_BLOOD, dots, means, roll, targets

COST_BLOOD = (
    "Awe",
    "Entrancement",
    "Summon",
    "Fleshcraft",
    "Padding",
    "Bonecraft",
    "Summon Soul",
    "Compel Soul",
    "Haunting",
)
AGAINST_POINTS_LEFT = ("Command", "Mesmerize", "The Forgetful Mind", "Conditioning", "Entrancement")

# It stands where Revised has Insight.
WITNESS_OF_DEATH = ActionDefinition(
    "Witness of Death",
    about="See the ghosts who are around you.",
    needs=dots("sepulchre_path", 1),
    targets="self",
    roll=roll("perception", "awareness", at=5),
    success=means("They see ghosts for the scene."),
    botch=(AddCondition(to="user", condition="Blind to the Living"),),
    success_line="{user's} gaze follows someone who is not there",
    failure_line="{user} looks about for the dead, and finds none",
    botch_line="{user's} eyes turn white, and look straight through the living",
)
BLIND_TO_THE_LIVING = ConditionDefinition(
    "Blind to the Living", "They see only the dead, for the scene.", modifiers=(Modifier("to_hit", harder=3),)
)


def from_revised(revised: Catalog) -> Catalog:
    powers = dict(revised.actions)

    def change(name: str, **fields: Any) -> None:
        powers[name] = replace(powers[name], **fields)

    def change_roll(name: str, **fields: Any) -> None:
        spec = powers[name].roll
        assert spec is not None
        change(name, roll=replace(spec, **fields))

    for name in COST_BLOOD:
        change(name, cost=ONE_BLOOD)
    for name in AGAINST_POINTS_LEFT:
        change_roll(name, difficulty=targets("willpower_left"))
    for name in ("Psychic Projection", "Shroudsight"):
        change_roll(name, traits=("perception", "awareness"))
    change_roll("Summon Soul", traits=("manipulation", "occult"))
    change_roll("Compel Soul", difficulty=Number(6))
    change(
        "Summon Soul",
        causes=tuple(Cause(f"A ghost of Willpower {n}{' or less' * (n == 7)}", n) for n in range(7, 11)),
    )
    change("Haunting", success=binds_a_ghost(9, 4))
    change("Gnarl Wood", cost=Cost(chosen_blood=True))
    change(
        "The Spirit's Touch",
        causes=(Cause("Used to kill, just now", 4), *powers["The Spirit's Touch"].causes),
    )
    change(
        "Eyes of Chaos",
        causes=tuple(
            replace(each, difficulty=max(6, each.difficulty)) for each in powers["Eyes of Chaos"].causes
        ),
    )
    journeys = zip(powers["Psychic Projection"].causes, (5, 7, 8, 9), strict=True)
    change("Psychic Projection", causes=tuple(replace(each, difficulty=n) for each, n in journeys))
    mask = powers["Mask of a Thousand Faces"]
    change(mask.name, about=f"{mask.about} Each dot of added Appearance costs a point of blood.")
    powers["Insight"] = WITNESS_OF_DEATH
    dead_hand = replace(
        revised.conditions["Dead Hand"],
        about="They and ghosts can strike each other. Each further scene costs a point of blood.",
        reactions=(),
    )
    return Catalog.of(
        *powers.values(),
        *checks.looks("awareness"),
        *revised.conditions.values(),
        dead_hand,
        BLIND_TO_THE_LIVING,
    )
