from __future__ import annotations

import secrets
from datetime import datetime, timedelta
from typing import TypeVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

NAME_LENGTH = 60
NOTES_LENGTH = 10_000
MOST_BOXES = 30
MOST_DOTS = 15
MOST_DICE_LOST = 100
MOST_SILENT_HOURS = 720

Row = TypeVar("Row", bound=models.Model)


def new_key() -> str:
    return secrets.token_urlsafe(18)


def new_picture_key() -> str:
    """Short, as it is sent to phones with every face. It proves nothing: each request is checked."""
    return secrets.token_hex(6)


def check_health_track(dice_lost: object) -> None:
    if (
        not isinstance(dice_lost, list)
        or len(dice_lost) >= MOST_BOXES
        or not all(type(dice) is int and 0 <= dice <= MOST_DICE_LOST for dice in dice_lost)
    ):
        raise ValidationError(
            f"A health track is up to {MOST_BOXES - 1} numbers from 0 to {MOST_DICE_LOST}: "
            "the dice lost at each box, such as 0 1 1 2 2 5."
        )


class Kept(models.Manager[Row]):
    """Leaves out what is in the trash."""

    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(deleted_at=None)


class Campaign(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    rules = models.SlugField()
    # The lines of the rule sheet that this table has set, by their keys.
    house_rules = models.JSONField(default=dict, blank=True)
    # It is from an earlier release, and has not yet accepted or declined the rules that came since.
    new_rules_offered = models.BooleanField(default=False)
    # Traits that the campaign adds to every sheet, by their lower-case names.
    own_traits = models.JSONField(default=list, blank=True)
    # House rules that the Storyteller applies by hand, each a paragraph.
    written_rules = models.JSONField(default=list, blank=True)
    # By kind, the names of what the Storyteller has shown the players: see `campaign.services.surprises`.
    shown = models.JSONField(default=dict, blank=True)
    # How many nights have passed between fights, and the Willpower that each gives back.
    nights_passed = models.PositiveIntegerField(default=0)
    willpower_a_night = models.PositiveSmallIntegerField(default=1, validators=[MaxValueValidator(10)])
    # How long a fight waits on a player before their standing orders take the turn. Empty: for ever.
    silent_hours = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MOST_SILENT_HOURS)]
    )
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="owned_campaigns")
    # Includes the owner.
    storytellers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="campaigns")
    join_key = models.CharField(max_length=40, default=new_key, unique=True)
    table_key = models.CharField(max_length=40, default=new_key, unique=True)
    # Changes with anything that a live screen depends on outside a fight: see `campaign.changes`.
    change_mark = models.CharField(max_length=40, default=new_key)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = models.Manager()
    kept = Kept["Campaign"]()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class RuleChange(models.Model):
    """One line of the rule sheet's history."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rule_changes")
    line = models.CharField(max_length=NAME_LENGTH)
    before = models.JSONField()
    after = models.JSONField()
    # A name and not an account, so that the history can move to another server.
    made_by = models.CharField(max_length=150, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.line} in {self.campaign}"


class Character(models.Model):
    """A sheet. It owns health, blood and Willpower between fights."""

    class Role(models.TextChoices):
        PLAYER = "player", "Player character"
        NPC = "npc", "NPC"
        TEMPLATE = "template", "NPC template"

    class Kind(models.TextChoices):
        VAMPIRE = "vampire"
        GHOUL = "ghoul"
        MORTAL = "mortal"
        ANIMAL = "animal"

    class Side(models.TextChoices):
        COTERIE = "coterie"
        FOES = "foes"
        OTHERS = "others"

    class Pronoun(models.TextChoices):
        HE = "he", "he"
        SHE = "she", "she"
        THEY = "they", "they"
        IT = "it", "it"

    class Dodges(models.TextChoices):
        ASK = "ask"
        NEVER = "never"
        SPLIT = "split"
        ALWAYS = "always"

    LASTING_CONDITIONS = ("maimed", "staked", "torpor", "dead")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    plural = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="For a template: Legionaries.")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.VAMPIRE)
    clan = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Where an NPC stood last, and so where the next roster puts them.
    side = models.CharField(max_length=10, choices=Side, default=Side.FOES)
    pronoun = models.CharField(max_length=4, choices=Pronoun, default=Pronoun.THEY)
    shown_name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="What players call an NPC.")
    passes_as_mortal = models.BooleanField(default=False)
    dodges = models.CharField(max_length=6, choices=Dodges, default=Dodges.ASK)
    # Its player's own, as `combat.engine.standing_orders` has them. They hold while the seat is taken.
    orders = models.JSONField(default=dict, blank=True)

    # Dots, and each specialty's text, by the names in `combat.engine.traits` and the campaign's own.
    traits = models.JSONField(default=dict, blank=True)
    specialties = models.JSONField(default=dict, blank=True)
    generation = models.PositiveSmallIntegerField(
        default=13, validators=[MinValueValidator(3), MaxValueValidator(16)]
    )
    # Empty: as the generation gives it.
    blood_pool = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MaxValueValidator(100)])
    blood_per_round = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MaxValueValidator(100)]
    )
    trait_maximum = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MaxValueValidator(MOST_DOTS)]
    )
    willpower_rating = models.PositiveSmallIntegerField(default=5, validators=[MaxValueValidator(10)])
    # The dice lost at each box before Incapacitated. Empty: the campaign's.
    health_track = models.JSONField(default=list, blank=True, validators=[check_health_track])

    # Empty: full.
    blood = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MaxValueValidator(100)])
    willpower = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MaxValueValidator(10)])
    track = models.CharField(max_length=MOST_BOXES, blank=True, validators=[RegexValidator(r"^A*L*B*\Z")])
    conditions = models.JSONField(default=list, blank=True)
    # For the living: points of their own blood lost, and days spent so far on healing their worst level.
    drained = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(100)])
    days_healing = models.PositiveSmallIntegerField(default=0)

    # Nature, Backgrounds, Merits and whatever else no rule reads, as written. The player sees them.
    details = models.TextField(blank=True, max_length=NOTES_LENGTH)
    # The Storyteller's alone.
    # A quick fighter: a template that goes to the trash when its fight closes.
    one_off = models.BooleanField(default=False)
    notes = models.TextField(blank=True, max_length=NOTES_LENGTH)
    edited_at = models.DateTimeField(auto_now=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = models.Manager()
    kept = Kept["Character"]()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                "campaign",
                Lower("name"),
                condition=models.Q(deleted_at=None),
                name="one_character_a_name",
                violation_error_message="This campaign already has a character of that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Picture(models.Model):
    """A WebP that `campaign.pictures` made."""

    # Its address. It is random, so it ties the picture to no other, and new with each picture, so
    # browsers may keep one for good.
    key = models.CharField(max_length=40, default=new_picture_key, unique=True)
    image = models.BinaryField()

    class Meta:
        abstract = True


class Portrait(Picture):
    character = models.ForeignKey(Character, models.CASCADE, related_name="portraits", db_index=False)
    # The name that players know this face by. Empty for the true one.
    disguise = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "disguise"], name="one_portrait_a_name")]

    def __str__(self) -> str:
        return f"Portrait of {self.disguise or self.character}"


class SheetEntry(models.Model):
    """One line of a sheet's log: what happened to the character outside a fight."""

    class Kind(models.TextChoices):
        ROLL = "roll"
        HUNT = "hunt"
        BLOOD = "blood"
        NIGHT = "night"
        CHANGE = "change"
        # A fight's consequence for which the notes had no room. Like them, it is the Storyteller's alone.
        NOTE = "note"

    character = models.ForeignKey(Character, models.CASCADE, related_name="entries")
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField(max_length=NOTES_LENGTH)
    # The campaign's `nights_passed` once this had happened.
    night = models.PositiveIntegerField(default=0)
    # For a hunt, the blood found. For nights, what taking them back needs.
    details = models.JSONField(default=dict, blank=True)
    taken_back = models.BooleanField(default=False)
    # The form that made it, so that one sent twice counts once.
    request_key = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "sheet entries"

    def __str__(self) -> str:
        return self.text


class Proposal(models.Model):
    """A player's new character, or change to their own, that waits for the Storyteller."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="proposals")
    # Empty for a new one, until it is accepted.
    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="proposals")
    # Only the values that the player changed. Gear goes by name.
    values = models.JSONField(default=dict, blank=True)
    # The sheet's own values for those when it was sent, so that a later edit to the sheet can be told apart.
    was = models.JSONField(default=dict, blank=True)
    message = models.CharField(max_length=300, blank=True)
    # A new character that the Storyteller declines goes back to its player, to change and send again.
    sent_back = models.BooleanField(default=False)
    reason = models.CharField(max_length=300, blank=True)
    # Becomes the new character's seat key, and is in the cookie of the phone that waits for it.
    key = models.CharField(max_length=40, default=new_key, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Proposal for {self.character or 'a new character'}"


class Seat(models.Model):
    """A player's claim on a character. The key is in their personal link, and in each device's cookie."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="seat")
    key = models.CharField(max_length=40, default=new_key, unique=True)
    taken_at = models.DateTimeField(auto_now_add=True)
    # A mark for each browser that has the seat open, so that one can leave without shutting out the rest.
    devices = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"{self.character}'s seat"


class SeatRequest(models.Model):
    """A device that asks for a seat already taken. It waits for the Storyteller's word."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    # In the asking device's cookie.
    key = models.CharField(max_length=40, default=new_key, unique=True)
    granted = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Request for {self.seat}"


class Invitation(models.Model):
    """A link that makes one account or, with a campaign, one co-Storyteller. Using it deletes it."""

    key = models.CharField(max_length=40, default=new_key, unique=True)
    # Empty when it came from the command line.
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="invitations")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invitation to {self.campaign or 'the server'}"

    @property
    def expires_at(self) -> datetime:
        return self.created_at + timedelta(days=settings.INVITATION_DAYS)


class RateCount(models.Model):
    """Tries at something in one span of time. A row, because server processes share only the database."""

    key = models.CharField(max_length=200, unique=True)
    count = models.IntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} tries until {self.expires_at}"
