"""The rule sheets that a campaign starts from."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.model.health import USUAL_TRACK
from combat.engine.model.rule_sheet import IN_HAND, BadLine, RuleSheet
from combat.engine.words import hint, quoted

# What a file's `options` can switch. Each is a line of the rule sheet, but for the first.
OPTION_TEXT = {
    "ones_cancel_damage_and_soak": "1s cancel successes on damage and soak rolls.",
    "wounds_reduce_damage": "Wound penalties come off damage that adds Strength.",
    "vampires_halve_bashing": "Vampires halve bashing damage after soak.",
    "initiative_each_round": "Initiative is rolled every round.",
    "mounted_halves_damage": "A mounted fighter's damage is halved.",
    "net_halves_damage_and_soak": "A net halves damage and soak too.",
    "potence_and_fortitude_per_dot": "Potence and Fortitude give a success a dot, not one for any rating.",
}
SHARED_OPTIONS = ("ones_cancel_damage_and_soak", "wounds_reduce_damage", "vampires_halve_bashing")


class Preset(NamedTuple):
    key: str
    name: str
    sheet: RuleSheet
    # The options that are worth offering, and those that change nothing.
    options: tuple[str, ...] = SHARED_OPTIONS
    ignores: tuple[str, ...] = ()


GLORIA_MUNDI = Preset(
    "gloria-mundi",
    "Gloria Mundi",
    RuleSheet(
        initiative_traits=("wits", "alertness"),
        initiative_roll="pool",
        initiative_difficulty=4,
        initiative_each_round=True,
        mounted_initiative_dice=5,
        mounted_halves=True,
        mounted_halves_damage=True,
        celerity_trade_dice=5,
        to_hit_difficulty=6,
        damage_difficulty=6,
        soak_difficulty=6,
        ones_cancel=("actions",),
        specialty_tens="reroll",
        specialty_rolls=("actions",),
        carry_over_after=1,
        carry_over_most=100,
        aims="creative",
        creative_successes=5,
        telling_levels=3,
        metal_armor_soak=2,
        dodge_ability=IN_HAND,
        dodge_difficulty=6,
        hard_dodge_difficulty=8,
        dodge_cost="borrow",
        dodge_dice_step=0,
        split="halve",
        celerity="before_initiative",
        blood_timing="any_time",
        potence="automatic",
        fortitude="dice",
        potence_and_fortitude_per_dot=True,
        ghouls_soak_lethal=False,
        wounds_reduce_damage=False,
        vampires_halve_bashing=True,
        net_halves_damage_and_soak=True,
        health_track=USUAL_TRACK,
        bashing_healed_a_point=1,
        ammunition=False,
        block_and_parry=False,
        dazed=False,
        armor_breaks=False,
        healing="free",
        declaration="on_turn",
        unrolled=(),
        celerity_actions_a_point=1,
    ),
    options=(*SHARED_OPTIONS, "initiative_each_round", "mounted_halves_damage", "net_halves_damage_and_soak"),
    ignores=("potence_and_fortitude_per_dot",),
)

FORUM = Preset(
    "forum",
    "Forum",
    replace(
        GLORIA_MUNDI.sheet,
        initiative_traits=("dexterity", "wits"),
        initiative_roll="d10",
        initiative_each_round=False,
        mounted_initiative_dice=0,
        mounted_halves=False,
        celerity_trade_dice=0,
        aims="called",
        metal_armor_soak=0,
        dodge_ability="dodge",
        dodge_cost="action",
        dodge_dice_step=1,
        split="subtract",
        celerity="next_round",
        blood_timing="own_slot",
        fortitude="automatic",
        ghouls_soak_lethal=True,
        ammunition=True,
        block_and_parry=True,
    ),
    options=(*SHARED_OPTIONS, "potence_and_fortitude_per_dot"),
    ignores=("initiative_each_round", "mounted_halves_damage"),
)

V20 = Preset(
    "v20",
    "V20",
    replace(
        FORUM.sheet,
        initiative_each_round=True,
        ones_cancel=("actions", "damage", "soak"),
        specialty_tens="double",
        dodge_ability="athletics",
        split="share",
        celerity="per_action",
        blood_timing="any_time",
        potence="dice",
        fortitude="dice",
        dazed=True,
        armor_breaks=True,
        healing="roll",
    ),
    options=("wounds_reduce_damage", "vampires_halve_bashing", "initiative_each_round"),
)

# The lines that rule sheets of earlier releases lack, as those releases played them.
AS_BEFORE: dict[str, object] = {
    "ammunition": False,
    "block_and_parry": False,
    "dazed": False,
    "armor_breaks": False,
    "healing": "free",
    "declaration": "on_turn",
    "unrolled": [],
    "celerity_actions_a_point": 1,
}

PRESETS = {preset.key: preset for preset in (GLORIA_MUNDI, FORUM, V20)}


def make_sheet(
    preset: str,
    options: Mapping[str, object] | None = None,
    house_rules: Mapping[str, object] | None = None,
    own_traits: Collection[str] = (),
) -> RuleSheet:
    """The preset, then a file's options, then the house rules. Raises `BadLine`, which names the key."""
    if preset not in PRESETS:
        raise BadLine("rules", f"unknown rule set {quoted(preset)}.{hint(preset, PRESETS)}")
    base, given = PRESETS[preset], options or {}
    for name, value in given.items():
        if name not in OPTION_TEXT:
            raise BadLine(name, f"unknown option {quoted(name)}.{hint(name, OPTION_TEXT)}")
        if not isinstance(value, bool):
            raise BadLine(name, f'"{name}" must be true or false, not {quoted(value)}.')
    lines = {name: value for name, value in given.items() if name not in base.ignores}
    if (cancel := lines.pop("ones_cancel_damage_and_soak", None)) is not None:
        lines["ones_cancel"] = ["actions", "damage", "soak"] if cancel else ["actions"]
    return base.sheet.changed(lines).changed(house_rules or {}, own_traits)
