"""What the Storyteller changed in a preview, put into the drafts before they are planned again."""

import hashlib
from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import starmap

from campaign.importing.cells import ordinal, words
from campaign.importing.details import Piece, as_lines, merged
from campaign.importing.drafts import TEXT_LENGTHS, Draft, OtherCreature, label
from campaign.importing.files import CONTROL, quoted
from campaign.importing.lexicon import CHOICES, FIGURES
from campaign.importing.stat_blocks import read_ratings, read_source
from combat.engine import traits

# Each takes a few fields of one post, of which Django allows 5,000.
MOST_EDITABLE = 300
LONGEST_MEND = 5000


def ratings_of(draft: Draft) -> str:
    """The draft's ratings as a stat block to edit."""
    lines = [
        ", ".join(
            f"{label(trait)} {draft.traits[trait]}"
            for trait in group
            if draft.traits.get(trait) or (trait in draft.traits and trait in traits.ATTRIBUTES)
        )
        for group in (traits.ATTRIBUTES, traits.ABILITIES, _other_traits())
    ]
    figures = {name: draft.fields[name] for name in FIGURES if draft.fields.get(name) is not None}
    lines.append(
        ", ".join(
            f"Generation {ordinal(value)}" if name == "generation" else f"{label(name)} {value}"
            for name, value in figures.items()
        )
    )
    return "\n".join(filter(None, lines))


def _other_traits() -> list[str]:
    return [trait for trait in traits.TRAITS if trait not in traits.ATTRIBUTES + traits.ABILITIES]


def corrected(drafts: Sequence[Draft], sent: Mapping[str, str]) -> list[Draft]:
    """`sent` has each draft's fields by its index, as in `name-0`. One that is missing changes nothing."""
    kept: list[Draft] = []
    last_kept = False
    for index, draft in enumerate(drafts):
        if f"keep-{index}" in sent or f"name-{index}" in sent:
            draft = deepcopy(draft)
            _mend(draft, sent, index)
        draft, *more = _split(draft, sent.get(f"split-{index}", ""))
        keep = sent.get(f"keep-{index}")
        if keep == "join" and last_kept:
            kept[-1] = _joined(kept[-1], draft)
        elif keep != "skip":
            kept.append(draft)
        kept += more
        last_kept = keep != "skip" or bool(more)
    return kept


def _split(draft: Draft, line: str) -> list[Draft]:
    """Each half is read again from its own lines. What was corrected stays with the first."""
    numbers = [str(number) for number, *_ in draft.source]
    if line not in numbers[1:]:
        return [draft]
    at = numbers.index(line)
    as_read, first, second = map(read_source, (draft.source, draft.source[:at], draft.source[at:]))
    for now, was, values in (
        (draft.traits, as_read.traits, first.traits),
        (draft.fields, as_read.fields, first.fields),
    ):
        values |= {
            name: value
            for name, value in now.items()
            if value != was.get(name) and name not in as_read.doubts
        }
    for place, names in draft.gear.items():
        if added := [name for name in names if name not in as_read.gear.get(place, [])]:
            first.gear.setdefault(place, []).extend(added)
    first.loose += [entry for entry in draft.loose if not entry[0]]
    first.other_traits += [entry for entry in draft.other_traits if not entry[0]]
    return [first, second]


def _mend(draft: Draft, sent: Mapping[str, str], index: int) -> None:
    offered = ratings_of(draft)
    if name := sent.get(f"name-{index}", "").strip():
        try:
            draft.fields["name"] = words(name, TEXT_LENGTHS["name"])
        except ValueError as cause:
            draft.unread.append((0, f"Name: {cause}"))
    details = _typed(sent.get(f"details-{index}", ""))
    if f"details-{index}" in sent and digest(details) != sent.get(f"details-shown-{index}"):
        draft.fields["details"] = details[: TEXT_LENGTHS["details"]]
    if (kind := sent.get(f"kind-{index}")) in CHOICES["kind"].values():
        draft.fields["kind"] = kind
    if sent.get(f"keep-{index}"):
        draft.may_join = False
    for meaning, choices in list(draft.doubts.items()):
        if (answer := sent.get(f"{meaning}-{index}", "")) in map(str, choices):
            draft.holder_of(meaning)[meaning] = int(answer)
            del draft.doubts[meaning]
    typed = _typed(sent.get(f"ratings-{index}", offered))
    if typed != offered:
        _mend_ratings(draft, offered, typed[:LONGEST_MEND])


def _typed(text: str) -> str:
    return CONTROL.sub("", text.replace("\r\n", "\n")).strip()


def digest(details: str) -> str:
    """Goes beside the box of details, to tell whether they were edited."""
    return hashlib.sha256(_typed(details).encode()).hexdigest()[:16]


def _mend_ratings(draft: Draft, offered: str, typed: str) -> None:
    """Only what differs is taken, so that an answer to a question is not undone by the text beside it."""
    before, after = Draft(""), Draft("")
    read_ratings(before, offered)
    try:
        read_ratings(after, typed)
    except OtherCreature as cause:
        draft.unread.append((0, str(cause)))
        return
    # A mistyped rating is not a deleted one.
    may_delete = not (after.unread or after.other_traits or after.unsure)
    # A mistyped rating is to be typed again, and is no detail of the sheet.
    after.kept = [
        piece for piece in after.kept if not any(quoted(piece[1]) in told for _, told in after.unread)
    ]
    for old, new, values in (
        (before.traits, after.traits, draft.traits),
        (before.fields, after.fields, draft.fields),
    ):
        for meaning in [name for name in old | new if old.get(name) != new.get(name)]:
            if meaning in new:
                values[meaning] = new[meaning]
            elif may_delete:
                values.pop(meaning, None)
            draft.doubts.pop(meaning, None)
    draft.doubts |= after.doubts
    for place, names in after.gear.items():
        if not names:
            draft.gear[place] = []
        elif place in ("weapon", "armor", "shield") and (displaced := draft.gear.pop(place, [])):
            draft.gear.setdefault("carried", []).extend(name for name in displaced if name not in names)
    _take_the_rest(draft, after)


def _joined(first: Draft, second: Draft) -> Draft:
    """Where the two differ in a rating, that becomes a question."""
    draft = deepcopy(first)
    for values, others in ((draft.traits, second.traits), (draft.fields, second.fields)):
        for meaning, value in others.items():
            mine = values.setdefault(meaning, value)
            if meaning in ("details", "notes") and values is draft.fields and mine != value:
                draft.fields[meaning] = f"{mine}\n{value}"[: TEXT_LENGTHS[meaning]]
            if (
                mine != value
                and type(mine) is type(value) is int
                and (values is draft.traits or meaning in FIGURES)
            ):
                draft.doubt(meaning, value)
    if ("details" in first.fields) != ("details" in second.fields):
        unedited = second if "details" in first.fields else first
        draft.fields["details"] = merged(draft.fields["details"], as_lines(starmap(Piece, unedited.kept)))
    draft.doubts = second.doubts | draft.doubts
    _take_the_rest(draft, second)
    return draft


def _take_the_rest(draft: Draft, other: Draft) -> None:
    draft.specialties |= other.specialties
    for place, names in other.gear.items():
        draft.gear.setdefault(place, []).extend(names)
    for name in ("loose", "other_traits", "unsure", "kept", "hints", "remarks", "unread", "source"):
        getattr(draft, name).extend(getattr(other, name))
