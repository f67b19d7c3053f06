"""Fighters laid out to be read and printed: one on a sheet, or a fight's opposition as stat blocks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from campaign.models import Character
from combat.engine import traits
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.screens.stat_block import stat_block

LEVELS = ("Bruised", "Hurt", "Injured", "Wounded", "Mauled", "Crippled")
# The most lines, beside those that every sheet has, that a page holds at each size.
SIZES = ((32, ""), (46, "smaller"), (70, "small"))
COLUMN_LETTERS = 48


class Box(NamedTuple):
    level: str
    dice_lost: int | None
    # A, L or B, or empty.
    wound: str


def health_boxes(fighter: Fighter) -> list[Box]:
    penalties = fighter.health.penalties
    names = LEVELS if len(penalties) == len(LEVELS) else [f"Box {n}" for n in range(1, len(penalties) + 1)]
    levels = [*zip(names, penalties, strict=True), ("Incapacitated", None)]
    return [Box(name, dice, fighter.track[at : at + 1]) for at, (name, dice) in enumerate(levels)]


def unhurt(fight: Fight, fighter: Fighter) -> dict[str, Any]:
    """Ratings and pools without wounds, which change while the paper is in use."""
    whole = replace(fighter, track="")
    block = stat_block(replace(fight, fighters=fight.fighters | {whole.id: whole}), whole)
    gear = [fighter.weapon, fighter.armor, fighter.shield, *fighter.carried]
    block["ratings"] = {
        heading: [rating for rating in ratings if rating.trait != "willpower"]
        for heading, ratings in block["ratings"].items()
    }
    return block | {"gear": list(filter(None, gear))}


def sheet_groups(block: Mapping[str, Any]) -> list[tuple[str, list[Any]]]:
    """As a paper sheet has them, with the Attributes in threes."""
    by_trait = {rating.trait: rating for ratings in block["ratings"].values() for rating in ratings}
    attributes = [by_trait[trait] for trait in traits.ATTRIBUTES]
    groups = [("Physical", attributes[:3]), ("Social", attributes[3:6]), ("Mental", attributes[6:])]
    return groups + [
        (heading.removesuffix(" and Will"), ratings)
        for heading, ratings in block["ratings"].items()
        if heading != "Attributes" and ratings
    ]


def print_size(block: Mapping[str, Any], boxes: int, text: str) -> str:
    """The class that keeps a sheet on one page, by a rough count of its lines."""
    ratings = sum(len(group) / 3 + 2 for _, group in sheet_groups(block)[3:])
    state = max(boxes, len(block["strikes"]) + len(block["defenses"]))
    written = sum(len(line) // COLUMN_LETTERS + 1 for line in text.splitlines()) / 2
    return next((size for most, size in SIZES if ratings + state + written <= most), "smallest")


def opposition(fight: Fight, sheets: Mapping[str, Character]) -> list[dict[str, Any]]:
    """Copies that are still alike share a block, with boxes for each. `sheets` go by the fighters' ids."""
    blocks: dict[str, dict[str, Any]] = {}
    for fighter in fight.fighters.values():
        if fighter.player or fighter.side == "coterie":
            continue
        sheet, block = sheets.get(fighter.id), unhurt(fight, fighter)
        pools = [pool.working for _, *pools in (*block["strikes"], *block["defenses"]) for pool in pools]
        likeness = repr((sheet.pk if sheet else fighter.id, block["ratings"], block["gear"], pools))
        shared = blocks.setdefault(likeness, block | {"sheet": sheet, "first": fighter, "copies": []})
        shared["copies"].append((fighter, health_boxes(fighter)))
    return list(blocks.values())
