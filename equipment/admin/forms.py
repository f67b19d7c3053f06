from typing import Any

from django import forms

from campaign.services.stale import OPENED
from campaign.views.saving_form import SavingForm
from equipment.models import Item, label


class ItemForm(SavingForm, forms.ModelForm[Item]):
    """An item's own page."""

    def __init__(self, data: Any = None, *args: Any, instance: Item | None = None, **kwargs: Any) -> None:
        super().__init__(data, *args, now=instance.record() if instance else {}, instance=instance, **kwargs)


class LineForm(SavingForm, forms.ModelForm[Item]):
    """One line of the list. Its fields are named by the item's id, so that sorting cannot swap them."""

    class Meta:
        model = Item
        fields = ("adds_strength", "dice", "damage_type", "soak", "dodge_dice")

    def __init__(self, data: Any, item: Item, prefix: str) -> None:
        now = {name: getattr(item, name) for name in ("name", *self.Meta.fields)}
        super().__init__(data, now=now, instance=item, prefix=prefix)
        self.initial |= self.seen  # type: ignore[operator]
        for name in self.Meta.fields:
            self.fields[name].widget.attrs["aria-label"] = f"{item.name}: {label(name)}"

    @property
    def edited(self) -> bool:
        return any(name != OPENED for name in self.changed_data)
