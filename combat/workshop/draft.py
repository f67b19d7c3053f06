"""The rule editor's form: the campaign's rules with what the Storyteller has changed and not yet saved."""

import json
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from campaign.models import Campaign
from campaign.services import stale
from combat.engine.errors import Refused
from combat.rulebook import sheet, wording
from combat.rulebook.lines import BESIDE_THE_SHEET, GROUPS, LINES, Line
from combat.services import house_rules
from combat.workshop.controls import Control, control_for


@dataclass
class Row:
    """One line, as the editor draws it."""

    line: Line
    control: Control
    texts: list[str]
    # The sentence on each side of the control.
    opening: str
    closing: str
    remark: str
    idle: bool
    refusal: str
    unsaved: bool
    # Only if the line differs from the preset: the preset's value in words, and as the control holds it.
    preset_words: str
    preset_texts: str


class Draft:
    def __init__(self, campaign: Campaign, posted: QueryDict | None = None) -> None:
        self.campaign = campaign
        self.saved = house_rules.values_of(campaign)
        self.preset = sheet.values_of(campaign.rules)
        self.controls = {key: control_for(LINES[key], self.saved) for key in LINES}
        self.values = dict(self.saved)
        self.refusals: dict[str, str] = {}
        # What was typed on a line that cannot be read.
        self.unread: dict[str, list[str]] = {}
        # Lines edited here that someone has also changed since this form was opened.
        self.clashes: list[str] = []
        if posted is not None:
            self._take(posted)

    @property
    def changes(self) -> list[wording.Difference]:
        return wording.differences(self.saved, self.values)

    @property
    def changes_fights(self) -> bool:
        return any(change.key not in BESIDE_THE_SHEET for change in self.changes)

    @property
    def opened(self) -> str:
        """For the hidden field. A form that is shown again holds the saved values under its own edits."""
        return stale.remember(self.saved)

    @property
    def warning(self) -> str:
        return stale.warning(
            (LINES[key].name, wording.value_words(key, self.saved[key])) for key in self.clashes
        )

    @property
    def faults(self) -> list[tuple[Line, str]]:
        return [(LINES[key], refusal) for key, refusal in self.refusals.items()]

    @property
    def groups(self) -> list[tuple[str, list[Row]]]:
        return [(heading, [self._row(line) for line in lines]) for heading, lines in GROUPS.items()]

    @property
    def house_lines(self) -> int:
        changes = wording.differences(self.preset, self.values)
        return sum(change.key not in BESIDE_THE_SHEET for change in changes)

    def texts_json(self, key: str, value: Any) -> str:
        """For a button that puts this value in the line. Empty if the line cannot take it."""
        if key not in self.controls or sheet.refusals(self.campaign.rules, self.saved | {key: value}):
            return ""
        return json.dumps(self.controls[key].texts(value))

    def _take(self, posted: QueryDict) -> None:
        sent = {}
        for key, control in self.controls.items():
            if key in posted:
                try:
                    sent[key] = control.read(posted.getlist(key))
                except Refused as refusal:
                    self.refusals[key], self.unread[key] = str(refusal), posted.getlist(key)
        self.values, self.clashes, _ = stale.merge(posted.get(stale.OPENED, ""), sent, self.saved)
        self.refusals |= house_rules.refusals(self.campaign, self.values)

    def _row(self, line: Line) -> Row:
        key, control = line.key, self.controls[line.key]
        value, usual = self.values[key], self.preset[key]
        idle = not line.counts(self.values)
        opening, _, closing = line.sentence.partition("{}")
        differs = key not in BESIDE_THE_SHEET and (value != usual or key in self.unread)
        return Row(
            line,
            control,
            self.unread.get(key, control.texts(value)),
            opening,
            closing,
            line.otherwise if idle else wording.special(line, value) or wording.meaning(line, value),
            idle,
            self.refusals.get(key, ""),
            unsaved=value != self.saved[key],
            preset_words=wording.value_words(key, usual) if differs else "",
            preset_texts=json.dumps(control.texts(usual)),
        )
