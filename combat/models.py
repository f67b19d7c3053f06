from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models import NAME_LENGTH, Campaign, Character, Kept, Picture
from equipment.models import Item


class Encounter(models.Model):
    class Status(models.TextChoices):
        PREPARED = "prepared"
        RUNNING = "running"
        CLOSED = "closed"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=NAME_LENGTH)
    status = models.CharField(max_length=10, choices=Status, default=Status.PREPARED)

    # Only rises. A new step takes it as its number; undo and redo raise it too.
    revision = models.PositiveIntegerField(default=0)
    # The number of the step whose state stands.
    head = models.PositiveIntegerField(default=0)
    # What each undo took back, as lists of step numbers, the latest undo last.
    redo = models.JSONField(default=list, blank=True)

    # Neither of these is a step, so undo leaves them alone.
    sketch = models.JSONField(default=dict, blank=True)
    drafts = models.JSONField(
        default=dict, blank=True, help_text="The Storyteller's synopsis edits by round."
    )

    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = models.Manager()
    kept = Kept["Encounter"]()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Ground(Picture):
    """What lies under a fight's diagram."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="ground")

    def __str__(self) -> str:
        return f"Ground of {self.encounter}"


class Entrant(models.Model):
    """A line of a prepared fight's roster. Nothing is copied from the sheet until the fight starts."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="entrants")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    count = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(200)]
    )
    side = models.CharField(max_length=10, default="foes")
    hidden = models.BooleanField(default=False)
    mounted = models.BooleanField(default=False)
    # The sheet of what they ride. Each rider gets a copy of a template.
    horse = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    celerity_paid = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character} x{self.count}"


class Participant(models.Model):
    """Ties a fighter to the sheet that closing writes back to. While `held`, the fight owns its health."""

    # `parts` is their key in a campaign file.
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="parts")
    character = models.ForeignKey(Character, models.CASCADE, related_name="parts")
    fighter = models.CharField(max_length=20)
    held = models.BooleanField(default=True)
    # What closing overwrote on the sheet, so that undo can put it back.
    overwritten = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character"], condition=models.Q(held=True), name="one_hold_a_sheet"
            )
        ]

    def __str__(self) -> str:
        return f"{self.character} in {self.encounter}"


class SheetCopy(models.Model):
    """A sheet as a fight copied it, so that a later edit can be told from what the fight has done."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="sheet_copies")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # The `stamp` of each fighter who was made from this copy.
    stamp = models.CharField(max_length=40)
    values = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "stamp"], name="one_copy_a_stamp")]

    def __str__(self) -> str:
        return f"{self.character} as copied by {self.encounter}"


class ItemCopy(models.Model):
    """Which row of the equipment table a fight knows by this name, whatever the row is called now."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="item_copies")
    # Empty once the row is deleted.
    item = models.ForeignKey(Item, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "name"], name="one_copy_a_name")]

    def __str__(self) -> str:
        return f"{self.name} in {self.encounter}"


class FightSetup(models.Model):
    """What a fight's steps point to: each set-up that it has had, and its first state."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="setups")
    # A digest of the text.
    key = models.CharField(max_length=24)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "encounter"], name="one_setup_a_key")]

    def __str__(self) -> str:
        return f"Set-up of {self.encounter}"


class Step(models.Model):
    """One command and the whole state after it. History is stored, never replayed."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    parent = models.PositiveIntegerField()
    # The number of the step that began this action: undo can take them back together.
    action = models.PositiveIntegerField()
    # Only the engine reads these: JSON, and what `services.states` packs. The first step has no command.
    command = models.TextField(blank=True)
    state = models.TextField()
    request_key = models.CharField(max_length=64, blank=True)
    undone = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "number"], name="one_step_a_number"),
            models.UniqueConstraint(
                fields=["encounter", "request_key"],
                condition=~models.Q(request_key=""),
                name="one_step_a_request",
            ),
        ]

    def __str__(self) -> str:
        return f"Step {self.number}"


class Line(models.Model):
    """One entry of the log. The columns beside `entry` repeat what queries filter by."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="lines", db_index=False)
    step = models.PositiveIntegerField()
    action = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    public = models.BooleanField()
    held = models.BooleanField()
    undone = models.BooleanField(default=False)
    entry = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["encounter", "round", "kind"], name="line_by_round"),
            models.Index(fields=["encounter", "step", "id"], name="line_by_step"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} in round {self.round}"
