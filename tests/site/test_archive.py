import gzip
import io
import json
import os
import random
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import JSONField, Value
from django.utils import timezone
from hypothesis import given, settings, strategies

from campaign import pictures
from campaign.models import Campaign, Character
from combat import archive
from combat.archive import layout
from combat.archive.changes import Differ, with_states
from combat.engine.apply import apply, start
from combat.engine.model import codec
from combat.engine.model.commands import Answer, Attack, Publish, RollInitiative, StopRound, Wound
from combat.engine.model.fighter import Fighter
from combat.models import Encounter, Ground, Step
from combat.services import roster, sheets, states, writing
from equipment.services.powers import stock_powers
from sictransit.samples import first_run
from tests.factories import CharacterFactory, SeatFactory, UserFactory
from tests.launcher.helpers import manage, refusal
from tests.pictures import picture

WHOLLY = {"every field"}
LEFT_OUT = {
    # Links, seats and accounts belong to one server.
    "Campaign": {"owner", "storytellers", "join_key", "table_key", "change_mark", "created_at", "deleted_at"},
    "Proposal": {"key"},
    "Portrait": {"key"},
    "Ground": {"key"},
    "Seat": WHOLLY,
    "SeatRequest": WHOLLY,
    "Invitation": WHOLLY,
    "RateCount": WHOLLY,
    # The webhook and the addresses are secrets, and a copy must not say again what has been said.
    **dict.fromkeys(["Channel", "Follower", "Watch", "Message"], WHOLLY),
    # The file has each state whole, and importing stores its set-up apart again.
    "FightSetup": WHOLLY,
    # No tap that is sent again can reach the copy.
    "Step": {"request_key"},
    "SheetEntry": {"request_key"},
}


@pytest.fixture
def played(campaign):
    """A campaign with a sheet in the trash, and a fight that has waited a week on a to-hit roll."""
    wears = {"weapon": "Gladius", "carried": ["Pilum", "Pilum"]}
    marcus = CharacterFactory(campaign=campaign, name="Marcus", track="LB", notes="Ave 🦇", wears=wears)
    CharacterFactory(campaign=campaign, name="Marcus", deleted_at=timezone.now())
    SeatFactory(character=marcus)
    fight = Encounter.objects.create(campaign=campaign, name="Ambush", status="running", revision=3, head=3)
    fight.entrants.create(character=marcus, side="coterie")
    fight.parts.create(character=marcus, fighter="a")
    dots = {"dexterity": 3, "wits": 3, "strength": 2}
    state = start(campaign.rules, [Fighter(who, who.upper(), traits=dots) for who in "ab"], [])
    first = fight.steps.create(number=1, parent=0, action=1, state=states.dump_first(fight.pk, state))
    commands = [RollInitiative(rolls={"a": 3, "b": 1}), Attack(by="a", target="b", description="a\tb\\n")]
    for number, command in enumerate(commands, 2):
        state, entries, command = apply(state, command)
        stored = {
            "command": codec.dump(command),
            "state": states.dump(fight.pk, state, first.state),
            "request_key": f"tap-{number}",
        }
        fight.steps.create(number=number, parent=number - 1, action=number, **stored)
        for entry in entries:
            columns = {"round": 1, "kind": entry.kind, "public": True, "held": False}
            fight.lines.create(step=number, action=number, entry=codec.dump(entry), **columns)
    fight.steps.update(created_at=timezone.now() - timedelta(days=7))
    return campaign


def upload(client, data):
    return client.post("/campaigns/import/", {"file": SimpleUploadedFile("roma.json", data)})


def test_export_then_import_changes_nothing_and_the_attack_still_waits(st, client, played):
    data = st.get(f"/campaigns/{played.pk}/export/").content
    client.force_login(heir := UserFactory())
    assert upload(client, data).status_code == 302
    copy = heir.campaigns.get()
    assert archive.export(copy) == data
    fight = copy.encounters.get()
    assert [prompt.kind for prompt in states.load(fight.steps.get(number=3).state).prompts] == ["to_hit"]
    assert fight.parts.get().character == Character.kept.get(campaign=copy)
    assert copy.join_key != played.join_key


def test_a_stored_file_of_version_1_opens_whole_and_its_attack_carries_on(st, campaign):
    data = Path(__file__).with_name("campaign-1.json").read_bytes()
    stored, copy = json.loads(data), archive.restore(archive.read(data), campaign.owner)
    fight = copy.encounters.get()
    assert (copy.characters.count(), copy.items.count()) == (len(stored["characters"]), len(stored["items"]))
    assert fight.lines.count() == len(stored["fights"][0]["lines"])
    assert copy.actions.exists() and fight.item_copies.count() == len(stored["items"])
    assert "Stephan" in st.get(f"/fights/{fight.pk}/").text
    (damage,) = writing.state_of(fight).prompts
    assert damage.kind == "damage"
    writing.submit(fight.pk, lambda *_: Answer(prompt=damage.id, dice=4))
    fight.refresh_from_db()
    assert writing.state_of(fight).action is None


def test_a_closed_fight_comes_through_and_undo_still_reopens_it(db):
    rome = first_run().campaigns.first()
    fight = rome.encounters.first()
    roster.start(fight.pk)
    marcus = fight.parts.get(character__name="Marcus").fighter
    wound = Wound(target=marcus, type="lethal", levels=2)
    for command in (RollInitiative(rest="all"), wound, StopRound(), Publish(text="Dawn.", close=True)):
        writing.submit(fight.pk, lambda *_, command=command: command)
    copy = archive.restore(archive.read(archive.export(rome)), UserFactory())
    fight = copy.encounters.first()
    assert (fight.status, copy.characters.get(name="Marcus").track) == ("closed", "LL")
    writing.undo(fight.pk, fight.revision)
    assert (copy.encounters.first().status, copy.characters.get(name="Marcus").track) == ("running", "")


def test_the_file_holds_no_key_seat_or_account(played):
    text = archive.export(played).decode()
    seat = Character.kept.get().seat
    for secret in (played.join_key, played.table_key, seat.key, played.owner.username, "tap-2"):
        assert secret not in text


def carried(row=layout.CampaignFile, parent=None):
    """Each model in the file, and those of its fields that the file carries or implies."""
    yield (
        row.model,
        {"id", *layout.columns(row), parent and layout.parent_key(parent, row).removesuffix("_id")},
    )
    for inner in layout.lists(row).values():
        assert parent is None or not layout.lists(inner), "Restoring goes only two lists deep."
        yield from carried(inner, row)


def test_every_model_and_field_is_carried_or_left_out_on_purpose():
    in_file, forgotten = dict(carried()), []
    for app in ("campaign", "combat", "equipment"):
        for model in apps.get_app_config(app).get_models():
            fields = {field.name for field in (*model._meta.fields, *model._meta.many_to_many)}
            left_out = LEFT_OUT.get(model.__name__, set())
            if model in in_file:
                assert not in_file[model] & left_out
                forgotten += [f"{model.__name__}.{name}" for name in fields - in_file[model] - left_out]
            elif left_out != WHOLLY:
                forgotten.append(model.__name__)
    assert not forgotten, "Add each to combat/archive/layout.py, or to LEFT_OUT with its reason."


def test_the_file_knows_all_that_closing_a_fight_writes_to_a_sheet():
    assert set(sheets.WRITTEN_BACK) <= layout.Overwritten.__annotations__.keys()
    assert set(Character.LASTING_CONDITIONS) == set(get_args(layout.Lasting))


def compact(campaign):
    chunks = []
    archive.write(campaign, chunks.append)
    return b"".join(chunks)


def test_every_kind_of_row_comes_through_both_forms(played):
    marcus, fight = Character.kept.get(), played.encounters.get()
    horse = CharacterFactory(campaign=played, name="Incitatus", kind="animal", health_track=[0, 0, 1])
    fight.entrants.update(horse=horse)
    fight.sheet_copies.create(character=marcus, stamp="one", values={})
    fight.item_copies.create(item=None, name="Lost sword")
    fight.item_copies.create(item=played.items.last(), name="Old name")
    marcus.entries.create(kind="hunt", text="Fed.", details={"blood": 2, "share": 0.5}, request_key="tap-7f3")
    marcus.portraits.create(disguise="A beggar", image=pictures.portrait(picture()))
    Ground.objects.create(encounter=fight, image=pictures.ground(picture()))
    played.proposals.create(values={"name": "Nova"}, message="May I?")
    played.rule_changes.create(line="ones_cancel", before=[], after=Value(None, JSONField()), made_by="Livia")
    Campaign.objects.update(house_rules={"ones_cancel": []}, own_traits=["augury"], nights_passed=3)
    if not played.actions.exists():
        stock_powers(played)
    for model, _ in carried():
        assert model.objects.exists(), f"Give this test a row of {model.__name__}."
    data = archive.export(played)
    for form in (data, compact(played)):
        copy = archive.restore(archive.read(form), UserFactory())
        assert archive.export(copy) == data
        assert copy.encounters.get().entrants.get().horse == copy.characters.get(name="Incitatus")
    assert b"tap-7f3" not in data and played.proposals.get().key.encode() not in data


@given(strategies.lists(strategies.text('{},"aé🦇', max_size=40), max_size=6))
@settings(derandomize=True, max_examples=200)
def test_any_states_are_put_together_again_from_their_pieces(states):
    differ = Differ()
    steps = [SimpleNamespace(state=differ.pieces(state)) for state in states]
    assert [state for _, state in with_states(steps)] == states


def test_a_state_costs_what_changed_in_it_however_long_it_is():
    fighters = [Fighter(f"f{n}", f"Legionary {n}", traits={"wits": 3}) for n in range(200)]
    state, differ = start("forum", fighters, []), Differ()
    differ.pieces(codec.dump(state))
    state.fighters["f100"].track = "L"
    assert len(json.dumps(differ.pieces(codec.dump(state)))) < 400 < len(codec.dump(state)) / 20


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), sort_keys=True, indent=4).encode(),
        lambda text: gzip.compress(text.encode()),
    ],
    ids=["PowerShell's UTF-16", "sorted keys", "gzipped"],
)
def test_a_file_that_a_tool_has_saved_again_reads_the_same(played, resave):
    data = archive.export(played)
    assert archive.read(resave(data.decode())) == archive.read(data)


def test_a_compact_file_that_is_cut_or_worn_is_refused_unless_it_is_unharmed(played):
    whole, dice = compact(played), random.Random(11)
    sound, refused = archive.read(whole), 0
    for attempt in range(60):
        worn, at = bytearray(whole), dice.randrange(len(whole))
        worn[at] ^= 1 << dice.randrange(8)
        try:
            assert archive.read(bytes(worn) if attempt % 3 else whole[:at]) == sound
        except archive.BadArchive:
            refused += 1
    assert refused > 55


class Endless(io.RawIOBase):
    """3 GB that begin with `start`. It fails the test if more than 40 MB are asked for."""

    def __init__(self, start, filler):
        self.start, self.filler, self.position = start, filler, 0

    def seek(self, offset, whence=0):
        self.position = {os.SEEK_SET: 0, os.SEEK_CUR: self.position, os.SEEK_END: 3 * 10**9}[whence] + offset
        return self.position

    def read(self, size):
        data = self.start[self.position : self.position + size].ljust(size, self.filler)
        self.position += size
        assert self.position < 40 * 10**6
        return data


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        (b"", b"\0"),
        (b"", b" "),
        (b"[", b"1"),
        (b'{"type": "map", "x": "', b"x"),
        (b'{"items": [{}, "', b"x"),
        (b"{", b" "),
    ],
)
def test_a_wrong_file_of_any_size_is_refused_from_its_beginning(start, filler):
    with pytest.raises(archive.BadArchive), archive.opened(Endless(start, filler)):
        pass


@pytest.mark.slow
def test_the_command_refuses_a_wrong_file_in_one_line_before_it_starts_a_database(tmp_path):
    with (tmp_path / "film.mp4").open("wb") as hollow:
        hollow.truncate(3 * 10**9)  # Sparse, so it takes no room.
    line = refusal(manage("import-campaign", tmp_path / "film.mp4", home=tmp_path / "home"))
    assert "not a campaign file" in line and not (tmp_path / "home").exists()


def test_a_backup_and_a_campaign_file_are_each_sent_to_their_own_command(tmp_path):
    for command, name, other in (
        ("import-campaign", "a.zip", "restore"),
        ("restore", "a.sictransit", "import-"),
    ):
        (tmp_path / name).write_bytes(b"PK")
        assert f"manage.py {other}" in refusal(manage(command, tmp_path / name, home=tmp_path / "home"))


def test_a_file_saved_again_in_a_code_page_is_told_how_to_save_it(st, played):
    edited = archive.export(played).decode().replace("Roma", "Römer").encode("cp1252", "replace")
    assert "save it as UTF-8" in upload(st, edited).text


def test_importing_beside_the_original_makes_a_second_campaign(st, played):
    upload(st, b"\xef\xbb\xbf" + archive.export(played).replace(b"\n", b"\r\n"))
    assert [one.name for one in Campaign.objects.all()] == ["Roma", "Roma (2)"]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 4, "A newer Sic Transit wrote this file"),
        ("version", "1", "whole number"),
        ("format", 1, "not a campaign file"),
        ("rules", "chess", "“chess” is not one of"),
        ("name", "", "cannot be blank"),
        ("options", {"cheat": True}, "Its options: unknown option"),
        ("house_rules", {"cheat": True}, "Its house rules"),
        ("actions", [{"name": "Fly", "definition": {"sort": 7}}], "Its powers and conditions"),
        ("fights.0.entrants.0.horse", 9, "a character who is not in the file"),
        ("fights.0.item_copies", [{"item": None, "name": "Net"}] * 2, "one_copy_a_name"),
        ("fights.0.steps.2.state", [[0, 10**6]], "a part that the one before does not have"),
        ("fights.0.steps.2.state", [[0, 1000]] * 34_000, "too long"),
        ("items.1.name", "FISTS", "two have the same name"),
        ("items.1.dice", 10**30, "Item “Club”, dice"),
        ("characters.0.traits", {"melee": 16}, "characters[0].traits"),
        ("characters.0.notes", "a\0", "NUL"),
        ("characters.0.blood", -1, "Character “Marcus”, blood"),
        ("characters.0.role", "god", "not a valid choice"),
        ("characters.0.edited_at", "0001-01-01T00:00:00+14:00", "time"),
        ("characters.1.deleted_at", None, "two have the same name"),
        ("characters.0.gear.0.item", 99, "an item that is not in the file"),
        ("characters.0.gear.1.place", "weapon", "two items in the same place"),
        ("fights.0.parts.0.character", 9, "a character who is not in the file"),
        ("fights.0.parts.0.fighter", "z", "someone who is not in it"),
        ("fights.0.parts.0.overwritten", {"blood": "all"}, "overwritten.blood"),
        ("fights.0.status", "closed", "holds a sheet though it is not running"),
        ("fights.0.head", 7, "step 7 is missing"),
        ("fights.0.redo", [[8]], "step 8 is missing"),
        ("fights.0.revision", 2, "revision is behind"),
        ("fights.0.steps", [], "steps are missing"),
        ("fights.0.steps.2.parent", 3, "before its parent"),
        ("fights.0.steps.2.state", "{", "Fight “Ambush”, step 3"),
        ("fights.0.steps.2.state", '{"schema": 99}', "stored in format 99"),
        ("fights.0.steps.2.state", '{"schema": 1, "rules": "forum", "order": ["z"]}', "“z” is missing"),
        ("fights.0.steps.1.command", '{"do": "fly"}', "step 2"),
        ("fights.0.lines.0.entry", "[]", "line 1"),
        ("fights.0.drafts", {"1": {"text": "\0", "base": ""}}, "NUL"),
        ("fights.0.drafts", {"1": 7}, "fights[0].drafts"),
        ("fights.0.sketch", {"tokens": {"a": "here"}}, "its diagram"),
    ],
)
@pytest.mark.slow
def test_a_damaged_file_is_refused_with_its_cause_and_leaves_nothing(st, played, path, value, cause):
    file = place = json.loads(archive.export(played))
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        place = place[step]
    place[last] = value
    page = upload(st, json.dumps(file).encode())
    assert page.status_code == 422 and cause in page.text
    assert (Campaign.objects.count(), Character.objects.count(), Step.objects.count()) == (1, 2, 3)


@pytest.mark.parametrize(
    "data",
    [b"", b"PK\3\4", b'{"format": "sictransit-camp', b'{"format": "\xff"}', b'{"a":' * 10**5, b"\xff\xfe{"],
    ids=["empty", "zip", "cut short", "not UTF-8", "deep", "half UTF-16"],
)
def test_what_is_no_campaign_file_is_refused(st, data):
    assert "Nothing was imported" in upload(st, data).text


@pytest.mark.slow
def test_the_commands_carry_a_campaign_out_and_in(transactional_db, played, database_url, tmp_path):
    def run(*words):
        env = os.environ | {"DATABASE_URL": database_url, "SICTRANSIT_HOME": str(tmp_path / "home")}
        done = subprocess.run([sys.executable, "-m", "sictransit", *words], env=env, capture_output=True)
        return done.returncode, done.stderr.decode()

    file, heir = tmp_path / "roma.json", UserFactory()
    assert run("export-campaign", file, "--campaign", "roma") == (0, "")
    assert "exists" in run("export-campaign", file)[1]
    status, said = run("import-campaign", file)
    assert status == 2 and "--owner" in said
    assert run("import-campaign", file, "--owner", heir.username) == (0, "")
    assert archive.export(heir.campaigns.get()) == file.read_bytes()
    small = file.with_suffix(".sictransit")
    assert run("export-campaign", small, "--campaign", str(played.pk)) == (0, "")
    assert small.read_bytes() == compact(played)
