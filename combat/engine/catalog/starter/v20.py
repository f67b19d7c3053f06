"""Where V20's figures differ from Revised's, which the other starter definitions have."""

from msgspec.structs import replace

from combat.engine.catalog.schema import ActionDefinition, Catalog, ConditionDefinition, Cost
from combat.engine.catalog.starter import checks
from combat.engine.catalog.starter.shorthand import targets


def from_revised(revised: Catalog) -> Catalog:
    power = revised.actions
    changed: list[ActionDefinition | ConditionDefinition] = [
        *checks.looks("awareness"),
        replace(power["Awe"], cost=Cost(blood=1)),
        replace(power["Bonecraft"], cost=Cost(blood=1)),
        *(_against_points_left(power[name]) for name in ("Command", "Mesmerize")),
    ]
    return Catalog.of(*revised.rows, *changed)


def _against_points_left(power: ActionDefinition) -> ActionDefinition:
    assert power.roll is not None
    return replace(power, roll=replace(power.roll, difficulty=targets("willpower_left")))
