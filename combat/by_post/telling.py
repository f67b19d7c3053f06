"""What is said, and to whom. Every word comes from the table's view of the fight."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from campaign.models import Seat
from combat.by_post import discord, outbox
from combat.by_post.models import Channel, Follower, Message
from combat.by_post.waits import Awaited
from combat.engine.model import codec
from combat.engine.model.fight import Fight
from combat.engine.visibility import view
from combat.models import Encounter
from combat.screens import posts

PLAIN = posts.FORMATS["text"]


@dataclass
class Teller:
    channel: Channel
    encounter: Encounter
    table: Fight
    # By the id of each one's fighter.
    seats: dict[str, Seat]

    def tell_everyone(
        self, new: Collection[int], undone: Collection[int], up: Sequence[Awaited]
    ) -> dict[int, str]:
        """Lines of the log by their ids, and who is now awaited. Returns what `outbox.withdraw` takes."""
        if Follower.objects.filter(seat__in=self.seats.values()).exclude(feed_key=None).exists():
            for number, story in self._rounds(new, undone, PLAIN):
                self.channel.messages.create(
                    kind=Message.Kind.NEWS, subject=self._heading(number), text=story
                )
        return self._to_discord(self._rounds(new, undone, discord.FORMAT), up, "")

    def remind_everyone(self, up: Sequence[Awaited]) -> dict[int, str]:
        return self._to_discord([], up, "A reminder: ")

    def to_feed(self, who: str, words: str, warning: str) -> None:
        if (follower := self._follower(who)) and follower.feed_key:
            text = "\n\n".join(filter(None, [warning, posts.standing(self.table, PLAIN)]))
            self.channel.messages.create(
                kind=Message.Kind.FEED, follower=follower, subject=self._subject(words), text=text
            )

    def to_mailbox(
        self, who: str, words: str, warning: str, unread: Collection[int], undone: Collection[int]
    ) -> int | None:
        """Returns the message's id, if they take e-mail."""
        if not ((follower := self._follower(who)) and follower.confirmed):
            return None
        opening = f"{words} {warning}".strip()
        if link := outbox.link_from_home(self.channel, "personal_link", self.seats[who].key):
            opening += f"\nYour personal link, so do not forward this: {link}"
        stories = [story for _, story in self._rounds(unread, undone, PLAIN)]
        text = "\n\n".join([opening, *stories, posts.standing(self.table, PLAIN)])
        return outbox.to_mailbox(self.channel, follower, self._subject(words), text)

    def _subject(self, words: str) -> str:
        return f"{words.rstrip('.')} · {self.encounter.name}"

    def _heading(self, number: int) -> str:
        return f"{self.encounter.name}, round {number}"

    def _follower(self, who: str) -> Follower | None:
        return getattr(self.seats.get(who), "follower", None)

    def _to_discord(
        self, rounds: list[tuple[int, str]], up: Sequence[Awaited], opening: str
    ) -> dict[int, str]:
        escape = discord.FORMAT.escape
        story = "\n\n".join(f"__{escape(self._heading(number))}__\n{told}" for number, told in rounds)
        calls = [f"**{opening}{escape(each.words)}**{discord.mention(self._user_id(each))}" for each in up]
        # It holds no key, and opens a seat only on a device that has one.
        link = outbox.link_from_home(self.channel, "seat", self.channel.campaign_id)
        if link and any(each.who in self.seats for each in up):
            calls.append(f"<{link}>")
        if calls and not (rounds and rounds[-1][0] == self.table.round):
            calls.insert(0, f"__{escape(self._heading(self.table.round))}__")
        return outbox.to_discord(self.channel, story, "\n\n" + "\n".join(calls))

    def _user_id(self, awaited: Awaited) -> str:
        """The Storyteller plays whoever has no seat."""
        if awaited.who not in self.seats:
            return self.channel.storytellers_discord_id
        follower = self._follower(awaited.who)
        return follower.discord_id if follower else ""

    def _actions(self, ids: Collection[int], told: int) -> Iterator[tuple[int, list[view.Said]]]:
        """Each with its round."""
        lines = self.encounter.lines.filter(pk__in=ids).order_by("step", "id") if ids else []
        for (number, _), action in groupby(lines, key=lambda line: (line.round, line.action)):
            if said := [each for line in action if (each := view.said(codec.load_entry(line.entry), told))]:
                yield number, said

    def _rounds(
        self, new: Collection[int], undone: Collection[int], format: posts.Format
    ) -> list[tuple[int, str]]:
        """The story, cut where its round changes: a held result is told after the next has begun."""
        # The undone were all told, so their first words are no secret, even if a synopsis was undone.
        story = [
            (number, format.escape(f"Taken back: {said[0].text}"))
            for number, said in self._actions(undone, self.table.round)
        ]
        story += [(number, posts.post(said, format)) for number, said in self._actions(new, self.table.told)]
        return [
            (number, "\n\n".join(text for _, text in actions))
            for number, actions in groupby(story, key=lambda action: action[0])
        ]
