import re
import unicodedata
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.text import capfirst

from campaign.changes import touch
from campaign.models import NAME_LENGTH, Campaign, Character
from combat.engine import traits
from combat.engine.catalog.schema import ActionDefinition, ConditionDefinition

MOST_DICE = 30
NOTES_LENGTH = 300
RATING = [MinValueValidator(0), MaxValueValidator(MOST_DICE)]
MODIFIER = [MinValueValidator(-MOST_DICE), MaxValueValidator(MOST_DICE)]
FLAGS = (
    "ranged", "thrown", "gun", "natural", "metal", "stake", "fire", "ignites", "entangles", "ruins_shield",
)  # fmt: skip
UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")


def _from_one_to(most: int) -> list[Any]:
    return [MinValueValidator(1), MaxValueValidator(most)]


class Item(models.Model):
    """A weapon if it has damage dice, armor if it has soak, a shield if it has dodge dice; or several."""

    class DamageType(models.TextChoices):
        BASHING = "bashing"
        LETHAL = "lethal"
        AGGRAVATED = "aggravated"

    class Innate(models.TextChoices):
        EVERYONE = "everyone"
        VAMPIRES = "vampires"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items")
    name = models.CharField(max_length=NAME_LENGTH)

    dice = models.SmallIntegerField("damage dice", null=True, blank=True, validators=MODIFIER)
    adds_strength = models.BooleanField("adds Strength", default=True)
    damage_type = models.CharField(max_length=10, choices=DamageType, default=DamageType.LETHAL)
    ability = models.CharField(
        max_length=20, choices=[(name, traits.label(name)) for name in traits.ABILITIES], default="melee"
    )
    ranged = models.BooleanField(default=False)
    thrown = models.BooleanField(default=False, help_text="Leaves the hand with each attack.")
    gun = models.BooleanField(
        default=False, help_text="With called aims, it only bruises a vampire unless aimed at the head."
    )
    natural = models.BooleanField(default=False, help_text="Counts as unarmed, and leaves the hands empty.")
    innate = models.CharField(
        max_length=10, choices=Innate, blank=True, help_text="Who has it without carrying it."
    )
    metal = models.BooleanField(default=False, help_text="Can open armor.")
    stake = models.BooleanField("wooden stake", default=False, help_text="Can stake a vampire.")
    fire = models.BooleanField(default=False, help_text="Armor does not soak it.")

    ignites = models.BooleanField(default=False, help_text="Any hit leaves the target burning.")
    entangles = models.BooleanField(default=False, help_text="Any hit leaves the target netted.")
    ruins_shield = models.BooleanField(default=False, help_text="A dodge that stops it costs the shield.")
    initiative_dice = models.SmallIntegerField(default=0, validators=MODIFIER, help_text="While in hand.")
    initiative_dice_after_hit = models.SmallIntegerField(
        null=True,
        blank=True,
        validators=MODIFIER,
        help_text="Takes their place once its wielder is hit. Empty: a hit changes nothing.",
    )

    range = models.SmallIntegerField(
        null=True, blank=True, validators=_from_one_to(10_000), help_text="In yards."
    )
    rate = models.SmallIntegerField(
        null=True,
        blank=True,
        validators=_from_one_to(MOST_DICE),
        help_text="The most shots or bursts in a round.",
    )
    clip = models.SmallIntegerField(
        null=True,
        blank=True,
        validators=_from_one_to(1000),
        help_text="The rounds that it holds. Empty: not counted.",
    )
    reload = models.SmallIntegerField("actions to reload", default=1, validators=_from_one_to(MOST_DICE))
    automatic = models.BooleanField(default=False, help_text="Can fire bursts, automatic fire and sprays.")
    scope = models.BooleanField(default=False, help_text="Adds 2 dice to taking aim.")
    difficulty = models.SmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(10)],
        help_text="To hit. Empty: as the rules say.",
    )
    accuracy = models.SmallIntegerField(default=0, validators=MODIFIER, help_text="Dice added to hit.")

    soak = models.SmallIntegerField(null=True, blank=True, validators=RATING)
    dodge_dice = models.SmallIntegerField(null=True, blank=True, validators=RATING)
    combat_dice = models.SmallIntegerField(
        "to-hit and dodge", default=0, validators=MODIFIER, help_text="While worn. A penalty is negative."
    )
    athletics_dice = models.SmallIntegerField(
        "Athletics", default=0, validators=MODIFIER, help_text="While worn. A penalty is negative."
    )

    notes = models.CharField(
        max_length=NOTES_LENGTH,
        blank=True,
        help_text="A reminder. A rule can look here for a word, such as silver.",
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                "campaign",
                Lower("name"),
                name="one_item_a_name",
                violation_error_message="This campaign already has an item of that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def record(self) -> dict[str, Any]:
        """The item as starter tables, fight files and exports write it."""
        return {name: getattr(self, name) for name in RECORD_FIELDS}

    def clean(self) -> None:
        self.name = unicodedata.normalize("NFC", " ".join(self.name.split()))
        if UNPRINTABLE.search(self.name + self.notes):
            raise ValidationError("The name and notes cannot hold control characters.")
        if self.dice is None:
            if self.soak is None and self.dodge_dice is None:
                raise ValidationError({"dice": "Give it damage dice (0 counts), soak or dodge dice."})
            for field in ("ignites", "entangles", "ruins_shield", "stake", "thrown", "gun", "innate"):
                if getattr(self, field):
                    raise ValidationError({"dice": f"“{label(field)}” is for weapons: give it damage dice."})
        elif self.dice < 0 and not self.adds_strength:
            raise ValidationError({"dice": "Without Strength, damage dice cannot be negative."})
        if self.gun and not self.ranged:
            raise ValidationError("A gun must be ranged too.")


RECORD_FIELDS = tuple(field.name for field in Item._meta.fields if field.name not in ("id", "campaign"))


def label(field: str) -> str:
    return capfirst(str(getattr(Item._meta.get_field(field), "verbose_name", field)))


class Gear(models.Model):
    """An item on a sheet."""

    class Place(models.TextChoices):
        WEAPON = "weapon", "in hand"
        ARMOR = "armor", "worn"
        SHIELD = "shield", "on the arm"
        CARRIED = "carried", "carried"

    character = models.ForeignKey(Character, models.CASCADE, related_name="gear")
    item = models.ForeignKey(Item, models.CASCADE, related_name="gear")
    place = models.CharField(max_length=10, choices=Place, default=Place.CARRIED)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "gear"
        constraints = [
            models.UniqueConstraint(
                fields=["character", "place"], condition=~models.Q(place="carried"), name="one_item_a_place"
            )
        ]

    def __str__(self) -> str:
        return f"{self.item} ({self.get_place_display()})"


class StoredDefinition(models.Model):
    """A campaign's own power, maneuver, check or condition. `definition` is all of it but its name."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    name = models.CharField(max_length=NAME_LENGTH)
    definition = models.JSONField(default=dict, blank=True)

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                "campaign",
                Lower("name"),
                name="one_%(class)s_a_name",
                violation_error_message="This campaign already has one of that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def define(self, definition: ActionDefinition | ConditionDefinition) -> None:
        self.definition = msgspec.json.decode(msgspec.json.encode(definition))
        self.name = self.definition.pop("name")


class Action(StoredDefinition):
    """A power, a maneuver or a check."""

    class Meta(StoredDefinition.Meta):
        verbose_name = "power or maneuver"
        verbose_name_plural = "powers and maneuvers"

    @property
    def parsed(self) -> ActionDefinition:
        return msgspec.convert(self.definition | {"name": self.name}, ActionDefinition)


class Condition(StoredDefinition):
    @property
    def parsed(self) -> ConditionDefinition:
        return msgspec.convert(self.definition | {"name": self.name}, ConditionDefinition)


@receiver([post_save, post_delete], sender=Item)
@receiver([post_save, post_delete], sender=Action)
@receiver([post_save, post_delete], sender=Condition)
def _definition_changed(instance: Item | StoredDefinition, **_: Any) -> None:
    touch(instance.campaign_id)
