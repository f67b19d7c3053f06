"""The base of every Django form that edits something stored."""

from typing import Any

from django import forms

from campaign.services import stale
from campaign.services.stale import OPENED, Values
from combat.engine.basics import shown


class SavingForm(forms.BaseForm):
    """`now` is what is stored. Once valid, `cleaned_data` is that with this form's own edits over it.

    Read `now` under a lock. The page must draw `opened`, and give its `<form>` `autocomplete="off"`:
    on Back, a browser otherwise puts old values into a fresh page, where they pass for edits.
    """

    # Lists that are merged item by item.
    unordered: tuple[str, ...] = ()

    def __init__(self, data: Any, *args: Any, now: Values, **kwargs: Any) -> None:
        super().__init__(None if data is None else data.copy(), *args, **kwargs)
        self.now = now
        self.initial = {**self.initial, **now, OPENED: stale.remember(now)}
        self.fields[OPENED] = forms.CharField(widget=forms.HiddenInput, required=False)
        self.opened: str = self.data.get(self.add_prefix(OPENED), "")
        # The values as this form first showed them.
        self.seen = now | (stale.recall(self.opened) or {})

    def sent(self) -> Values:
        return self.cleaned_data

    def describe(self, name: str) -> tuple[str, object]:
        """A field's label and its stored value, for a warning."""
        field = self[name]
        choices = dict(getattr(field.field, "choices", ()))
        return str(field.label), choices.get(self.now[name]) or shown(self.now[name])

    def clean(self) -> Values:
        super().clean()
        merged = stale.merge(self.opened, self.sent(), self.now, self.unordered)
        self.data[self.add_prefix(OPENED)] = stale.remember(merged.seen)  # type: ignore[index]
        if merged.clashes:
            self.add_error(None, stale.warning(map(self.describe, merged.clashes)))
        return self.cleaned_data | merged.values
