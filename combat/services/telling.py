"""The Storyteller's own part in a synopsis: edited words, facts left out, and the recap of a closed fight."""

import hashlib
from collections.abc import Collection
from typing import Any

from combat import sql, synopsis
from combat.engine.errors import Refused, Stale
from combat.engine.model import codec
from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry
from combat.engine.visibility import disguise
from combat.models import Encounter, Line
from combat.services import states

# The recap's place among the drafts, which go by round.
WHOLE_FIGHT = 0
RECAP_HEADING = "The whole fight"
KEPT_EDITS = 3
# A round has no more facts than this.
MOST_LEFT_OUT = 2000


def fingerprint(draft: str) -> str:
    return hashlib.sha256(draft.strip().encode()).hexdigest()[:12]


def start_of(encounter_id: int, head: int, round: int) -> Fight:
    """The fight as that round began."""
    return states.load(sql.opening_state(encounter_id, head, round))


def entries_of(encounter_id: int, round: int | None = None) -> list[Entry]:
    """Those that stand, of one round or of all."""
    lines = Line.objects.filter(encounter=encounter_id, undone=False).order_by("step", "id")
    stored = (lines.filter(round=round) if round else lines).values_list("entry", flat=True)
    return [codec.load_entry(entry) for entry in stored]


def draft_of(encounter: Encounter, fight: Fight) -> str:
    start, kept = (
        start_of(encounter.pk, encounter.head, fight.round),
        encounter.drafts.get(str(fight.round), {}),
    )
    return synopsis.tell(fight, entries_of(encounter.pk, fight.round), start, kept.get("left_out", ())).draft


def keep_edit(encounter: Encounter, round: int, text: str, base: str) -> None:
    """`base` marks the draft that was edited. Text that still equals it is no edit, and follows the round."""
    # Older rounds' edits stand in the log. Keeping a few here lets undo reach them at a level cost.
    recent = {str(round + offset) for offset in range(-KEPT_EDITS, KEPT_EDITS + 1)} | {str(WHOLE_FIGHT)}
    for key, kept in encounter.drafts.items():
        if key == str(round) or (key not in recent and round != WHOLE_FIGHT):
            encounter.drafts[key] = {"left_out": kept["left_out"]} if "left_out" in kept else {}
    _keep(encounter, round, {} if fingerprint(text) == base else {"text": text, "base": base[:20]})


def leave_out(encounter: Encounter, round: int, keys: Collection[str], *, out: bool) -> None:
    """These are kept for every round, since the recap leaves them out too."""
    left_out = set(encounter.drafts.get(str(round), {}).get("left_out", ()))
    left_out = left_out | {key[:20] for key in keys} if out else left_out - set(keys)
    if len(left_out) > MOST_LEFT_OUT:
        raise Refused("That is more facts than a round can have.")
    _keep(encounter, round, {"left_out": sorted(left_out)})


def _keep(encounter: Encounter, round: int, changes: dict[str, Any]) -> None:
    drafts = encounter.drafts | {str(round): encounter.drafts.get(str(round), {}) | changes}
    encounter.drafts = {key: kept for key, kept in drafts.items() if "text" in kept or kept.get("left_out")}
    encounter.save(update_fields=["drafts"])


def sent_recap(entries: list[Entry]) -> Entry | None:
    return next(
        (entry for entry in reversed(entries) if entry.kind == "synopsis" and entry.detail == "recap"), None
    )


def send_recap(encounter: Encounter, fight: Fight, text: str) -> None:
    """It is logged with the step that closed the fight, so reopening the fight takes it back."""
    if fight.phase != "over":
        raise Stale("The fight has been reopened, so there is no recap to send.")
    if not (typed := text.strip()):
        raise Refused("The recap is empty. Write one, or go back to the draft.")
    seen = synopsis.recap(start_of(encounter.pk, encounter.head, 1), fight, entries_of(encounter.pk)).seen
    # One who slipped out of sight has been seen under their own name.
    words = disguise.masked(fight, typed, unless=[who for who in seen if not fight.fighters[who].shown_name])
    entry = Entry("synopsis", fight.round, RECAP_HEADING, RECAP_HEADING, words=words, detail="recap")
    entry.typed = typed if typed != words else ""
    closing = encounter.lines.filter(step=encounter.head)
    for line in closing.filter(kind="synopsis"):
        if (earlier := codec.load_entry(line.entry)) == entry:
            return
        if sent_recap([earlier]):
            line.delete()
    encounter.revision += 1
    action = closing.values_list("action", flat=True)[0]
    line_of = sql.NewLine(encounter.head, action, fight.round, entry.kind, True, False, codec.dump(entry))
    sql.store(encounter, [], [line_of])
