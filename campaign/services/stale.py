"""A save writes what the person changed, however long their form was open.

A form carries the values that it was opened with. What differs from those is an edit, and goes over what
is stored now. Where someone else has changed the same thing, the two clash and nothing is saved.
Values must be plain JSON: no tuples, and no models.
"""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.core import signing
from django.utils.text import get_text_list

Values = dict[str, Any]

# The name of the hidden field.
OPENED = "opened"
_ABSENT = object()


class Merged(NamedTuple):
    # What stands now, with the edits over it. Store it only if there are no clashes.
    values: Values
    # The names that both sides have changed, to different values.
    clashes: list[str]
    # What to count as seen once the clashes have been shown, so that a second save overrules them.
    seen: Values


def remember(values: Values) -> str:
    """For a form's hidden field."""
    return signing.dumps(values, salt=OPENED, compress=True)


def recall(opened: str) -> Values | None:
    try:
        return dict(signing.loads(opened, salt=OPENED))
    except signing.BadSignature:
        return None


def merge(opened: str, sent: Values, now: Values, unordered: Collection[str] = ()) -> Merged:
    """A post with no hidden field counts as just opened. With a damaged one, every difference clashes."""
    seen = recall(opened) if opened else now
    if seen is None:
        differing = [name for name in now if sent.get(name, now[name]) != now[name]]
        return Merged(now | {name: sent[name] for name in differing}, differing, now)
    return combine(seen, sent, now, unordered)


def combine(seen: Values, sent: Values, now: Values, unordered: Collection[str] = ()) -> Merged:
    """A dict is merged key by key, and a list that is named in `unordered` item by item."""
    merged = Merged(dict(now), [], now | seen)
    for name in (name for name in now if name in sent):
        was = merged.seen[name]
        how = _merge_items if name in unordered else _merge_value
        merged.values[name], merged.seen[name] = how(was, sent[name], now[name])
        if merged.seen[name] != was:
            merged.clashes.append(name)
    return merged


def warning(clashes: Iterable[tuple[str, object]]) -> str:
    """Takes each clashing field's label, and the value that it has now."""
    changes = get_text_list([f"{label} is now “{value}”" for label, value in clashes], "and")
    return f"Not saved: this was changed while your form was open. {changes}. Save again to use yours."


def _merge_value(was: Any, sent: Any, now: Any) -> tuple[Any, Any]:
    """The value to store, and the one to count as seen: `was`, unless the two sides clash."""
    if sent in (was, now):
        return now, was
    if now == was:
        return sent, was
    if not all(isinstance(each, dict) for each in (was, sent, now)):
        return sent, now
    pairs = {
        key: _merge_value(*(each.get(key, _ABSENT) for each in (was, sent, now))) for key in now | sent | was
    }
    value, seen = ({key: pair[i] for key, pair in pairs.items() if pair[i] is not _ABSENT} for i in (0, 1))
    return value, seen


def _merge_items(was: list[Any], sent: list[Any], now: list[Any]) -> tuple[list[Any], list[Any]]:
    if now == was:
        return sent, was
    counts = {
        item: _merge_value(was.count(item), sent.count(item), now.count(item)) for item in [*now, *sent, *was]
    }
    value, seen = ([item for item, pair in counts.items() for _ in range(pair[i])] for i in (0, 1))
    return now if sorted(value) == sorted(now) else value, was if sorted(seen) == sorted(was) else seen
