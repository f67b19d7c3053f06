"""Reading and changing a campaign's rules, with their history."""

from copy import copy
from typing import Any

from django.utils import timezone

from campaign.models import Campaign, Character, RuleChange
from combat.engine import traits
from combat.engine.catalog.links import Link
from combat.engine.model.presets import PRESETS
from combat.engine.words import listed
from combat.rulebook import sheet, wording
from combat.rulebook.lines import Values
from combat.services import sheets
from equipment.services import powers

# The history's name for a change of preset, which only an import makes.
PRESET = "preset"


def values_of(campaign: Campaign) -> dict[str, Any]:
    return sheet.values_in(sheets.rule_sheet_of(campaign), campaign.own_traits, campaign.written_rules)


def under(campaign: Campaign, values: Values, preset: str = "") -> Campaign:
    """An unsaved copy of the campaign that plays by these values."""
    changed = copy(campaign)
    changed.rules = preset or campaign.rules
    changed.house_rules = sheet.house_rules_of(changed.rules, values)
    changed.own_traits = list(values["own_traits"])
    changed.written_rules = list(values["written_rules"])
    return changed


def refusals(campaign: Campaign, values: Values) -> dict[str, str]:
    """Why these values cannot be saved, by line."""
    found = sheet.refusals(campaign.rules, values)
    for trait in campaign.own_traits:
        if trait not in values["own_traits"] and (refusal := _why_needed(campaign, trait)):
            found["own_traits"] = refusal
    return found


def _why_needed(campaign: Campaign, trait: str) -> str:
    label = traits.label(trait)
    rated = Character.kept.filter(campaign=campaign, traits__has_key=trait)
    if names := [character.name for character in rated if character.traits[trait]]:
        return f"{label} has dots on the sheet of {listed(names[:3])}. Take those off first."
    users = powers.definitions_naming(campaign.pk, Link("trait", trait))
    users += campaign.items.filter(ability=trait).values_list("name", flat=True)
    return f"{label} is used by {listed(users[:3])}. Change that first." if users else ""


def locked(campaign: Campaign) -> Campaign:
    """The campaign as it stands now. No other change to its rules gets in until the transaction ends."""
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)


def save(campaign: Campaign, values: Values, made_by: str, preset: str = "") -> None:
    """`campaign` comes from `locked`."""
    changed = under(campaign, values, preset)
    history = wording.differences(values_of(campaign), values_of(changed))
    if changed.rules != campaign.rules:
        history.insert(
            0, wording.Difference(PRESET, PRESETS[campaign.rules].name, PRESETS[changed.rules].name)
        )
    if not history:
        return
    changed.save(update_fields=["rules", "house_rules", "own_traits", "written_rules"])
    now = timezone.now()
    RuleChange.objects.bulk_create(
        RuleChange(campaign=campaign, line=key, before=before, after=after, made_by=made_by, made_at=now)
        for key, before, after in history
    )
