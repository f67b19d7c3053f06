"""Reads each fight that is played by post, and decides what is due: news, a reminder, a silent turn."""

import logging
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import msgspec
from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Max, Q
from django.utils import timezone

from campaign.models import Seat
from combat.by_post import outbox, silence, waits
from combat.by_post.models import Channel, Watch
from combat.by_post.telling import Teller
from combat.by_post.waits import Awaited, Wait
from combat.engine import standing_orders
from combat.engine.model.commands import RollInitiative
from combat.engine.standing_orders import StandingOrders
from combat.engine.visibility import view
from combat.engine.words import counted
from combat.models import Encounter
from combat.services import writing

HOUR = 3600
# With no time set for silence. With one, the reminder comes halfway.
REMIND_AFTER = 24 * HOUR
# A table that never pauses is told about after this many of the usual waits.
MOST_WAITS = 10
# Nobody could answer while the server was off.
GRACE_AFTER_START = HOUR
MOST_UNREAD = 100
AFTER_A_FAULT = timedelta(minutes=5)

logger = logging.getLogger(__name__)


class Call(msgspec.Struct):
    """Messages that ask people to play. If they are answered before they can be sent, they are withdrawn."""

    # By id, with what is left of each without the asking.
    messages: dict[int, str]
    awaited: list[Awaited]
    reminder: bool
    # For an e-mail: the lines that it tells, and those that it takes back.
    lines: set[int] = set()
    undone: set[int] = set()


class Memory(msgspec.Struct):
    """Lines go by their ids, and times are in seconds."""

    told: set[int] = set()
    # When each line was first seen to be new, or to be undone.
    noticed: dict[int, float] = {}
    waits: dict[str, Wait] = {}
    # By fighter: what has been told since their player's last e-mail.
    unread: dict[str, list[int]] = {}
    # By fighter: what their player's e-mail has told, and has not taken back.
    mailed: dict[str, set[int]] = {}
    calls: list[Call] = []


def look_at_all(awake_since: float = 0) -> None:
    by_post = Q(campaign__channel__isnull=False) | Q(campaign__silent_hours__isnull=False)
    running = Q(status=Encounter.Status.RUNNING)
    unwatched = Q(watch=None) & (running | Q(closed_at__gte=F("campaign__channel__created_at")))
    changed = Q(watch__revision__lt=F("revision")) | Q(watch__due_at__lte=timezone.now())
    edited = running & ~Q(watch__change_mark=F("campaign__change_mark"))
    fights = Encounter.kept.filter(by_post, unwatched | changed | edited, campaign__deleted_at=None)
    for pk in list(fights.values_list("pk", flat=True)):
        Watch.objects.get_or_create(encounter_id=pk)
        with transaction.atomic():
            # Another worker that has it will say all that there is to say.
            if watch := Watch.objects.select_for_update(skip_locked=True).filter(encounter=pk).first():
                _look(watch, awake_since)


def _look(watch: Watch, awake_since: float) -> None:
    encounter = Encounter.objects.select_related("campaign").get(pk=watch.encounter_id)
    watch.revision, watch.change_mark = encounter.revision, encounter.campaign.change_mark
    try:
        with transaction.atomic():
            look = Look(encounter, watch, awake_since)
            due = min(look.act(), default=None)
        watch.memory = msgspec.json.encode(look.memory).decode()
        watch.due_at = None if due is None else datetime.fromtimestamp(due, UTC)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        # One fight's fault must not silence the others.
        logger.exception("Fight %s could not be followed by post.", encounter.pk)
        watch.due_at = timezone.now() + AFTER_A_FAULT
    watch.save()


class Look:
    """One fight at one moment, against what has been said of it."""

    def __init__(self, encounter: Encounter, watch: Watch, awake_since: float) -> None:
        self.encounter, self.awake_since = encounter, awake_since
        self.now, self.hours = timezone.now().timestamp(), encounter.campaign.silent_hours or 0
        self.fight = writing.state_of(encounter)
        channel = Channel.objects.get_or_create(campaign=encounter.campaign)[0]
        parts = dict(encounter.parts.order_by("pk").values_list("character", "fighter"))
        seats = Seat.objects.filter(character__in=parts, character__role="player")
        self.seats = {
            parts[seat.character_id]: seat for seat in seats.select_related("character", "follower")
        }
        self.orders = {
            who: msgspec.convert(seat.character.orders, StandingOrders) for who, seat in self.seats.items()
        }
        self.teller = Teller(channel, encounter, view.for_table(self.fight), self.seats)
        self.lines = encounter.lines.filter(public=True, step__lte=encounter.revision)
        self.shown = self.lines.filter(undone=False).exclude(held=True, round__gt=self.fight.told)
        if watch.memory:
            self.memory = msgspec.json.decode(watch.memory, type=Memory)
        else:
            # What was played before anyone asked to be told is no news.
            old = self.shown.filter(created_at__lt=channel.created_at)
            self.memory = Memory(set(old.values_list("pk", flat=True)))

    def act(self) -> Iterator[float]:
        """Do what is due, and yield the times at which more will be."""
        self.notice_lines()
        self.notice_waits()
        self.withdraw_answered_calls()
        yield from self.tell()
        yield from self.remind()
        yield from self.stand_in()

    @property
    def open_waits(self) -> list[Wait]:
        return [wait for wait in self.memory.waits.values() if wait.ended is None]

    def notice_lines(self) -> None:
        memory = self.memory
        new = set(self.shown.values_list("pk", flat=True)) - memory.told
        undone = set(self.lines.filter(undone=True).values_list("pk", flat=True)) & memory.told
        memory.noticed = {pk: memory.noticed.get(pk, self.now) for pk in new | undone}

    def notice_waits(self) -> None:
        fight = self.fight
        later = standing_orders.comes_due(fight, RollInitiative(), self.orders)
        excused = [each.who for each in fight.prompts if each.id in later and fight.phase == "initiative"]
        last_line = self.shown.aggregate(last=Max("pk", default=0))["last"]
        terms = {
            each: f"{self.hours} {self.orders.get(each.who, StandingOrders()).silent}"
            for each in waits.awaited(fight, self.teller.table, self.seats, excused, last_line)
        }
        self.memory.waits = waits.follow(self.memory.waits, terms, self.now, settings.POST_WAIT_SECONDS)

    def withdraw_answered_calls(self) -> None:
        """Whoever such a call names and is still awaited is called afresh."""
        memory, open_waits = self.memory, {wait.awaited for wait in self.open_waits}
        ids = [pk for call in memory.calls for pk in call.messages]
        unsent = set(outbox.unsent().filter(pk__in=ids).values_list("pk", flat=True))
        waiting = [call for call in memory.calls if unsent & call.messages.keys()]
        memory.calls = [call for call in waiting if open_waits.issuperset(call.awaited)]
        for call in reversed(waiting):
            if call not in memory.calls:
                self.withdraw(call)

    def withdraw(self, call: Call) -> None:
        memory = self.memory
        outbox.withdraw(call.messages)
        for awaited in call.awaited:
            if (wait := memory.waits.get(awaited.key)) and call.reminder:
                wait.reminded = False
            elif wait:
                wait.told = False
            if not awaited.shared:
                who = awaited.who
                memory.unread[who] = sorted({*memory.unread.get(who, ()), *call.lines})
                memory.mailed[who] = (memory.mailed.get(who, set()) - call.lines) | call.undone

    def tell(self) -> Iterator[float]:
        """Nothing is said until it has stood for the wait. It goes in one message when play pauses."""
        memory, wait = self.memory, settings.POST_WAIT_SECONDS
        untold = [each for each in self.open_waits if not each.told]
        if not (times := [*memory.noticed.values(), *(each.noticed for each in untold)]):
            return
        due = min(max(times) + wait, min(times) + MOST_WAITS * wait)
        if self.now < due:
            yield due
            return
        ripe = {pk for pk, noticed in memory.noticed.items() if noticed + wait <= self.now}
        self.say(ripe, [each for each in untold if each.noticed + wait <= self.now])
        yield from self.tell()

    def say(self, lines: set[int], up: list[Wait]) -> None:
        memory = self.memory
        new, undone = lines - memory.told, lines & memory.told
        called = [wait.awaited for wait in up if wait.awaited.shared]
        memory.calls.append(Call(self.teller.tell_everyone(new, undone, called), called, reminder=False))
        memory.told ^= lines
        memory.noticed = {pk: noticed for pk, noticed in memory.noticed.items() if pk not in lines}
        for who in self.seats:
            memory.unread[who] = sorted({*memory.unread.get(who, ()), *new} - undone)[-MOST_UNREAD:]
        for wait in up:
            wait.told = True
            if not wait.awaited.shared:
                self.call_player(wait.awaited, self.hours, reminder=False)
        over = self.fight.phase == "over" and self.shown.filter(pk__in=new, kind="close").exists()
        for who in self.seats:
            if over:
                self.teller.to_feed(who, "The fight is over.", "")
                self.mail(who, "The fight is over.")
            elif memory.mailed.get(who, set()) & undone:
                self.mail(who, "Something was taken back.")

    def call_player(self, awaited: Awaited, hours_left: float, *, reminder: bool) -> None:
        who, warning = awaited.who, ""
        words = f"A reminder: {awaited.words}" if reminder else awaited.words
        if hours_left and self.orders[who].silent != "wait":
            left = counted(round(hours_left), "hour") if hours_left >= 1 else "under an hour"
            warning = f"Your standing orders take over in {left}."
        self.teller.to_feed(who, words, warning)
        message, lines, undone = self.mail(who, words, warning)
        if message:
            self.memory.calls.append(Call({message: ""}, [awaited], reminder, lines, undone))

    def mail(self, who: str, words: str, warning: str = "") -> tuple[int | None, set[int], set[int]]:
        """Returns the message's id if one goes, the lines that it tells and those that it takes back."""
        memory, mailed = self.memory, self.memory.mailed.pop(who, set())
        unread = self.shown.filter(pk__in=memory.unread.pop(who, []))
        lines = (set(unread.values_list("pk", flat=True)) & memory.told) - mailed
        undone = mailed - memory.told
        if message := self.teller.to_mailbox(who, words, warning, lines, undone):
            memory.mailed[who] = (mailed - undone) | lines
        return message, lines, undone

    def remind(self) -> Iterator[float]:
        after = self.hours * HOUR / 2 or REMIND_AFTER
        waiting = [wait for wait in self.open_waits if wait.told and not wait.reminded]
        yield from (wait.since + after for wait in waiting if self.now < wait.since + after)
        due = [wait for wait in waiting if self.now >= wait.since + after]
        called = [wait.awaited for wait in due if wait.awaited.shared]
        self.memory.calls.append(Call(self.teller.remind_everyone(called), called, reminder=True))
        for wait in due:
            wait.reminded = True
            if not wait.awaited.shared:
                left = self.hours and max(1, self.deadline(wait) - self.now) / HOUR
                self.call_player(wait.awaited, left, reminder=True)

    def deadline(self, wait: Wait) -> float:
        return max(wait.since + self.hours * HOUR, self.awake_since + GRACE_AFTER_START)

    def stand_in(self) -> Iterator[float]:
        for wait in self.open_waits if self.hours else ():
            awaited = wait.awaited
            if awaited.shared or wait.stood_in or self.orders[awaited.who].silent == "wait":
                continue
            if self.now < self.deadline(wait):
                yield self.deadline(wait)
            else:
                wait.stood_in = True
                silence.stand_in(self.encounter.pk, awaited, self.orders[awaited.who], self.hours)
