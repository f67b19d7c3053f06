"""The one form for a character or a template."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django import forms

from campaign.models import MOST_BOXES, NAME_LENGTH, Character, check_health_track
from campaign.services.names import tidy_name
from campaign.services.sheet_values import (
    FIGHT_OWNS,
    UNORDERED,
    WORN,
    Values,
    own_traits,
    value_name,
    with_gear_named,
)
from campaign.services.sheet_words import value_label, value_text
from campaign.views.saving_form import SavingForm
from combat.engine import traits
from combat.engine.actions.results import LIVING_BLOOD
from combat.services.sheets import rule_sheet_of
from equipment.models import Item

MOST_CARRIED = 50
SPECIALTY_TRAITS = traits.ATTRIBUTES + traits.ABILITIES
PLAIN_FIELDS = [
    "name", "plural", "role", "kind", "clan", "pronoun", "shown_name", "passes_as_mortal",
    "details", "notes",
]  # fmt: skip
DODGES = [
    ("ask", "Ask each time"),
    ("never", "Never"),
    ("split", "By splitting an action"),
    ("always", "Always"),
]

CLANS = (
    "Assamite", "Brujah", "Caitiff", "Cappadocian", "Follower of Set", "Gangrel", "Giovanni", "Lasombra",
    "Malkavian", "Nosferatu", "Ravnos", "Salubri", "Toreador", "Tremere", "Tzimisce", "Ventrue",
)  # fmt: skip


class Dots(forms.IntegerField):
    """A number that the page also draws as dots. Left empty, it is 0."""

    def __init__(self, label: str, shown: int = 5, most: int = traits.MOST_DOTS) -> None:
        widget = forms.NumberInput({"data-dots": shown, "inputmode": "numeric", "placeholder": "0"})
        super().__init__(label=label, min_value=0, max_value=most, required=False, widget=widget)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


class HealthTrack(forms.CharField):
    """The dice lost at each box, as a sheet prints them: `0 -1 -1 -2 -2 -5`."""

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,;/−–-]+", super().clean(value))
        dice_lost: list[Any] = [int(word) if word.isdecimal() else word for word in words]
        check_health_track(dice_lost)
        return dice_lost


def _figure(label: str, most: int, empty: str = "") -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": empty})
    return forms.IntegerField(label=label, min_value=0, max_value=most, required=False, widget=widget)


class SheetForm(SavingForm, forms.Form):
    unordered = UNORDERED

    generation = forms.IntegerField(min_value=3, max_value=16, required=False)
    blood = _figure("Blood now", 100, "full")
    blood_pool = _figure("Blood pool", 100)
    blood_per_round = _figure("Points a round", 100)
    trait_maximum = _figure("Trait maximum", traits.MOST_DOTS)
    willpower_rating = Dots("Willpower", 10, traits.MOST_WILLPOWER)
    willpower = _figure("Willpower now", traits.MOST_WILLPOWER, "full")
    drained = _figure("Blood lost", 100, "0")
    health_track = HealthTrack(label="Dice lost at each box", max_length=200, required=False)
    track = forms.RegexField(
        rf"(?i)^[ALB]{{0,{MOST_BOXES}}}\Z",
        label="Health",
        required=False,
        strip=True,
        error_messages={"invalid": "Write each filled box as A, L or B, such as LBB."},
    )
    conditions = forms.MultipleChoiceField(
        label="Lasting conditions",
        choices=[(name, name.capitalize()) for name in Character.LASTING_CONDITIONS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(
        self, data: Any, character: Character, items: Iterable[Item], now: Values, held: bool = False
    ) -> None:
        super().__init__(data, now=now | {"held": held})
        self.character = character
        # The labels of edits that a fight took out of this form's hands after it was opened.
        self.left_out: list[str] = []
        self.fields |= forms.fields_for_model(
            Character,
            PLAIN_FIELDS,
            widgets={"role": forms.RadioSelect, "kind": forms.RadioSelect},
            labels={"shown_name": "Shown to players as"},
            help_texts={"plural": "", "shown_name": ""},
        )
        self.fields["dodges"] = forms.ChoiceField(label="Dodges", choices=DODGES)
        self.fields["plural"].widget.attrs["placeholder"] = "Legionaries"
        self.fields["shown_name"].widget.attrs["placeholder"] = "their name"
        self.fields["details"].widget.attrs |= {"rows": 6, "placeholder": "Nature: Survivor"}
        self.fields["notes"].widget.attrs["rows"] = 3
        self.fields["name"].widget.attrs |= {"autofocus": not now["name"], "autocomplete": "off"}
        self.fields["clan"].widget.attrs |= {"list": "clans", "autocomplete": "off"}
        self.own_traits = own_traits(self.seen)
        for trait in (*traits.TRAITS, *self.own_traits):
            self.fields[value_name(trait)] = Dots(traits.label(trait), 10 if trait == "humanity" else 5)
        self._add_gear(list(items))
        # A browser sends nothing for what was disabled when the page opened, so those keep their old values.
        for name in FIGHT_OWNS if self.seen["held"] else ():
            self.fields[name].disabled = True
            self.initial[name] = self.seen[name]

    def _add_gear(self, items: list[Item]) -> None:
        def choices(place: str, suits: Callable[[Item], bool]) -> list[tuple[Any, str]]:
            # What is there already stays a choice, whatever the table now says of it.
            there = (self.initial.get(place), self.seen.get(place))
            return [(item.pk, item.name) for item in items if suits(item) or item.pk in there]

        # Nobody is asked to fix an item that was deleted while the form was open.
        had = [*(self.seen[place] for place in WORN), *self.seen["carried"]]
        deleted = [(pk, "A deleted item") for pk in {*had} - {None, *(item.pk for item in items)}]
        places: list[tuple[str, str, str, Callable[[Item], bool]]] = [
            ("weapon", "In hand", "Empty hands", lambda item: item.dice is not None and not item.innate),
            ("armor", "Armor", "None", lambda item: item.soak is not None),
            ("shield", "Shield", "None", lambda item: item.dodge_dice is not None),
        ]
        gone = {"invalid_choice": "That item is no longer in the equipment table."}
        for place, label, nothing, suits in places:
            self.fields[place] = forms.TypedChoiceField(
                label=label,
                choices=[("", nothing), *choices(place, suits), *deleted],
                coerce=int,
                empty_value=None,
                required=False,
                error_messages=gone,
            )
        self.items = [(str(item.pk), item.name) for item in items]
        self.fields["carried"] = forms.MultipleChoiceField(
            choices=[("", ""), *self.items, *deleted], required=False, error_messages=gone
        )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        # An older sheet's name stays as it is stored until someone changes it.
        return name if name == self.seen["name"] else tidy_name(name)

    def clean_drained(self) -> int:
        return min(LIVING_BLOOD, self.cleaned_data["drained"] or 0)

    def clean_track(self) -> str:
        return "".join(sorted(self.cleaned_data["track"].upper(), key="ALB".index))

    def clean_conditions(self) -> list[str]:
        return [name for name in Character.LASTING_CONDITIONS if name in self.cleaned_data["conditions"]]

    def clean_details(self) -> str:
        return str(self.cleaned_data["details"]).replace("\r\n", "\n")

    def clean_notes(self) -> str:
        return str(self.cleaned_data["notes"]).replace("\r\n", "\n")

    def clean_carried(self) -> list[int]:
        carried = [int(item) for item in self.cleaned_data["carried"] if item]
        if len(carried) > MOST_CARRIED:
            raise forms.ValidationError(f"Nobody carries more than {MOST_CARRIED} things.")
        return carried

    def sent(self) -> Values:
        self._settle_generation()
        self._keep_unsent()
        sent = self.cleaned_data | {"specialties": self._specialties()}
        for name, words in FIGHT_OWNS.items() if self.now["held"] else ():
            if sent.pop(name, self.now[name]) not in (self.seen[name], self.now[name]):
                self.left_out.append(words)
        return sent

    def describe(self, name: str) -> tuple[str, object]:
        return value_label(name), value_text(with_gear_named(self.now, self.character.campaign)[name])

    def _settle_generation(self) -> None:
        """Only a vampire's is on the page, so only a vampire's can be at fault."""
        if self.cleaned_data.get("generation") is not None:
            return
        if self.cleaned_data.get("kind") != Character.Kind.VAMPIRE:
            self.errors.pop("generation", None)
            self.cleaned_data["generation"] = self.seen["generation"]
        elif "generation" not in self.errors:
            self.add_error("generation", "A vampire needs one, from 3 to 16.")

    def _keep_unsent(self) -> None:
        """A page opened before a field existed, such as a campaign's new trait, does not clear it."""
        for name in (
            "clan",
            "health_track",
            "drained",
            "details",
            *map(value_name, (*traits.PATHS, *self.own_traits)),
        ):
            if name not in self.data:
                self.cleaned_data[name] = self.seen[name]

    def _specialties(self) -> dict[str, str]:
        specialties = {}
        for trait, text in self.specialty_rows():
            if not trait and text:
                self.add_error(None, f"Choose the trait for the specialty “{text[:NAME_LENGTH]}”.")
            elif trait and trait not in dict(self.specialty_choices()):
                self.add_error(None, "A specialty belongs to an Attribute or an Ability.")
            elif text != self.seen["specialties"].get(trait) and (len(text) > NAME_LENGTH or "\0" in text):
                self.add_error(None, f"A specialty is plain text of at most {NAME_LENGTH} characters.")
            elif trait in specialties:
                self.add_error(None, f"{traits.label(trait)} has two specialties. Write both in one box.")
            elif trait:
                specialties[trait] = text or traits.label(trait)
        return specialties

    # What the page lays out.

    def _sent(self, name: str) -> list[str]:
        return [value.strip() for value in self.data.getlist(name)]  # type: ignore[attr-defined]

    def specialty_choices(self) -> list[tuple[str, str]]:
        names = dict.fromkeys([*SPECIALTY_TRAITS, *self.own_traits, *self.seen["specialties"]])
        return [(trait, traits.label(trait)) for trait in names]

    def specialty_rows(self) -> list[tuple[str, str]]:
        """The filled rows, and an empty one to add by."""
        rows: Iterable[tuple[str, str]] = self.initial["specialties"].items()
        if self.is_bound:
            rows = zip(self._sent("specialty_trait"), self._sent("specialty_text"), strict=False)
        return [*[row for row in rows if any(row)][: len(traits.TRAITS)], ("", "")]

    def carried_rows(self) -> list[str]:
        return [*[str(item) for item in self["carried"].value() if item][: MOST_CARRIED + 1], ""]

    def groups(self) -> dict[str, list[forms.BoundField]]:
        rides = self.initial["ride"] or rule_sheet_of(self.character.campaign).mounts_matter
        unused = () if rides else ("ride",)
        names = {
            "physical": traits.ATTRIBUTES[:3],
            "social": traits.ATTRIBUTES[3:6],
            "mental": traits.ATTRIBUTES[6:],
            "abilities": tuple(name for name in traits.COMBAT_ABILITIES if name not in unused),
            "disciplines": traits.COMBAT_DISCIPLINES,
            "other_abilities": (*traits.OTHER_ABILITIES, *unused),
            "other_disciplines": traits.OTHER_DISCIPLINES,
            "paths": traits.PATHS,
            "own": tuple(map(value_name, self.own_traits)),
            "virtues": traits.VIRTUES,
        }
        return {group: [self[name] for name in members] for group, members in names.items()}

    def has_powers(self) -> bool:
        return any(self.initial[name] for name in (*traits.OTHER_DISCIPLINES, *traits.PATHS))

    def problems(self) -> list[tuple[str, str]]:
        """Every error with its field's label, since the field itself may be folded away."""
        return [
            (str(self[name].label) if name in self.fields else "", str(message))
            for name, errors in self.errors.items()
            for message in errors
        ]


def page_context(form: SheetForm) -> dict[str, Any]:
    """What `campaign/sheet_fields.html` needs."""
    return {
        "form": form,
        "dots": form.groups(),
        "clans": CLANS,
        "limits": {
            kind: {generation: traits.limits(kind, generation) for generation in range(3, 17)}
            for kind in Character.Kind.values
        },
    }
