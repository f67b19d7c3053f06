from typing import Any

from django import forms

from equipment.models import Item, label


class RowForm(forms.ModelForm[Item]):
    """One row of the editable list."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs["aria-label"] = f"{self.instance.name}: {label(name)}"
            # A list left open must not undo what was changed elsewhere in the meantime.
            field.show_hidden_initial = True

    def clean(self) -> None:
        for name in self.fields.keys() - {"id", *self.changed_data}:
            self.cleaned_data[name] = getattr(self.instance, name)


class Rows(forms.BaseModelFormSet[Item, RowForm]):
    def clean(self) -> None:
        # A row from outside the Storyteller's campaigns arrives here as a blank item.
        if any(form.instance.pk is None for form in self.forms):
            raise forms.ValidationError("An item of this list is gone. Nothing was saved: reload the page.")
