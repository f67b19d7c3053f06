"""From the database to a campaign file, a row at a time."""

import zlib
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from django.db import connection, transaction
from django.db.models import Model, QuerySet

from campaign.models import Campaign
from combat.archive import layout
from combat.archive.changes import Differ
from combat.archive.layout import CampaignFile, Progress, Row, StepRow, columns, lists, parent_key, references
from combat.engine.model import codec, packing
from combat.jsonstream import CHUNK
from combat.models import FightSetup, Line, Step

# A fight of 200 has states of a quarter of a megabyte.
ROWS_A_FETCH = 50
GZIP_HEADER = 31
# The same order as by id, for which PostgreSQL would walk the whole table once for each fight.
INDEXED_ORDER: dict[type[Model], list[str]] = {Step: ["number"], Line: ["step", "pk"]}


def export(campaign: Campaign) -> bytes:
    """The JSON form, whole. For a long chronicle, use `write`."""
    chunks: list[bytes] = []
    write(campaign, chunks.append, compact=False)
    return b"".join(chunks)


def write(
    campaign: Campaign,
    send: Callable[[bytes], object],
    *,
    compact: bool = True,
    progress: Progress = layout.unwatched,
) -> None:
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            # One moment of the whole campaign, though a fight goes on while it is read.
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        chunks = _in_chunks(_Writer(campaign.pk, compact, progress).document())
        for chunk in _gzipped(chunks) if compact else chunks:
            send(chunk)


def _in_chunks(pieces: Iterator[bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece
        if len(chunk) >= CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def _gzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=GZIP_HEADER)
    yield from map(packer.compress, chunks)
    yield packer.flush()


def _rows_under(parent: type[Row], parent_id: int, kind: type[Row]) -> QuerySet[Any]:
    # The trash goes too: past fights refer to what is in it.
    rows = kind.model._base_manager.filter(**{parent_key(parent, kind): parent_id})
    return rows.order_by(*INDEXED_ORDER.get(kind.model, ["pk"]))


class _Writer:
    def __init__(self, campaign_id: int, compact: bool, progress: Progress) -> None:
        self.campaign_id, self.compact, self.progress = campaign_id, compact, progress
        self.steps = Step.objects.filter(encounter__campaign=campaign_id).count()
        self.steps_written = 0
        self.places = {}
        for kind in lists(CampaignFile).values():
            ids = _rows_under(CampaignFile, campaign_id, kind).values_list("pk", flat=True)
            self.places[kind.model] = {pk: place for place, pk in enumerate(ids)}

    def document(self) -> Iterator[bytes]:
        values = Campaign.objects.values("pk", *columns(CampaignFile)).get(pk=self.campaign_id)
        yield from self.row(
            CampaignFile, {"format": layout.FORMAT, "version": layout.VERSION, **values}, b"\n"
        )
        yield b"\n"

    def row(self, kind: type[Row], values: dict[str, Any], margin: bytes) -> Iterator[bytes]:
        """Its own columns on one line, and then each row of its lists on a line of its own."""
        pk = values.pop("pk")
        for name, model in references(kind).items():
            if values[name] is not None:
                values[name] = self.places[model][values[name]]
        yield msgspec.json.encode(values).removesuffix(b"}")
        for name, inner in lists(kind).items():
            yield b',%s "%s":[' % (margin, name.encode())
            for place, inner_values in enumerate(self.values_under(kind, pk, inner)):
                yield (b"," if place else b"") + margin + b"  "
                yield from self.row(inner, inner_values, margin + b"  ")
            yield b"]"
        yield b"}"

    def values_under(self, parent: type[Row], parent_id: int, kind: type[Row]) -> Iterator[dict[str, Any]]:
        rows = _rows_under(parent, parent_id, kind).values("pk", *columns(kind))
        if kind is not StepRow:
            yield from rows.iterator(10 * ROWS_A_FETCH) if kind in layout.HISTORY else rows
            return
        differ = Differ()
        setups = dict(FightSetup.objects.filter(encounter=parent_id).values_list("key", "text"))
        for values in rows.iterator(ROWS_A_FETCH):
            values["state"] = codec.whole(packing.unpack(values["state"], setups.__getitem__), setups)
            if self.compact:
                values["state"] = differ.pieces(values["state"])
            self.steps_written += 1
            self.progress("Writing", self.steps_written / self.steps)
            yield values
