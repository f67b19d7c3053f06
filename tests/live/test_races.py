"""Each race is run several times, across two server processes. A logged error fails the test."""

import json
from collections import Counter
from functools import partial

import pytest

from benchmarks.devices import act
from campaign.models import Character
from combat.models import Participant
from combat.services import roster
from tests.factories import CharacterFactory
from tests.live.tables import at_once, statuses
from tests.site.forms import untouched

TRIES = range(8)


def call_roll(table, seats):
    who = [table.fighter(seat.character) for seat in seats]
    assert act(table.tabs[0], {"do": "call_roll", "who": who, "bonus": 3}).status_code == 200
    asked = {prompt.who: prompt.id for prompt in table.fight.prompts if prompt.kind == "feat"}
    return [{"do": "answer", "prompt": asked[fighter]} for fighter in who]


def open_rolls(table):
    return [prompt.id for prompt in table.fight.prompts if prompt.kind == "feat"]


def answers_to(table, answer):
    return sum(answer["prompt"] in step.command for step in table.standing())


def undo(tab, revision):
    return tab.post("undo/", data={"revision": revision, "step": "1"})


def test_eight_phones_answering_at_once_are_all_heard_and_every_screen_agrees(table):
    phones = [table.open(seat, on) for on, seat in enumerate(table.seats)]
    screens = [table.watch(who, on) for on, who in enumerate(["storyteller", "table", *table.seats[:2]])]
    for _ in range(3):
        answers = call_roll(table, table.seats)
        sent = at_once(*(partial(act, *pair) for pair in zip(phones, answers, strict=True)))
        assert statuses(sent) == [200] * 8
        assert open_rolls(table) == []
        assert [answers_to(table, answer) for answer in answers] == [1] * 8
    assert all(table.is_current(screen) for screen in screens)


def test_a_double_tap_answers_once_and_the_second_is_told_so(table):
    taps = [table.open(table.seats[0], on) for on in (0, 1)]
    for _ in TRIES:
        [answer] = call_roll(table, table.seats[:1])
        assert statuses(at_once(*(partial(act, tap, answer) for tap in taps))) == [200, 409]
        assert answers_to(table, answer) == 1


def test_a_post_resent_to_both_servers_at_once_applies_once_and_is_confirmed_each_time(table):
    tabs = [table.open("storyteller", on) for on in range(4)]
    for number in TRIES:
        note = {"do": "note", "text": f"Note {number}."}
        assert statuses(at_once(*(partial(act, tab, note, f"key{number}") for tab in tabs))) == [200] * 4
    assert [step.request_key for step in table.standing()[1:]] == [f"key{number}" for number in TRIES]


def test_a_resent_wall_is_drawn_once(table):
    change = json.dumps({"mark": {"kind": "wall", "points": [[10, 10], [90, 10]]}})
    for key in ("first", "second"):
        sent = at_once(
            *(partial(tab.post, "sketch/", data={"change": change, "key": key}) for tab in table.tabs)
        )
        assert statuses(sent) == [200, 200]
    table.encounter.refresh_from_db()
    assert len(table.encounter.sketch["marks"]) == 2


def test_a_late_resend_does_not_bring_back_what_was_undone(table):
    note = {"do": "note", "text": "A slip."}
    act(table.tabs[0], note, "slip")
    undo(table.tabs[0], table.revision)
    assert act(table.tabs[1], note, "slip").status_code == 200
    assert len(table.standing()) == 1


def test_two_tabs_taking_the_same_turn_take_it_once(table):
    act(table.tabs[0], {"do": "initiative", "rest": "all"})
    for _ in TRIES:
        before = table.fight
        turn = {"do": "pass", "by": before.current.who, "slot": before.current.key(before.round)}
        assert statuses(at_once(*(partial(act, tab, turn) for tab in table.tabs))) == [200, 409]
        assert table.fight.queue == before.queue[1:]


def test_two_tabs_publishing_one_round_begin_one_new_round(table):
    for round in range(1, 5):
        act(table.tabs[0], {"do": "initiative", "rest": "all"})
        act(table.tabs[0], {"do": "stop_round"})
        publish = {"do": "publish", "text": "Nothing stirs.", "round": round}
        assert statuses(at_once(*(partial(act, tab, publish) for tab in table.tabs))) == [200, 409]
        assert table.fight.round == round + 1


def test_two_tabs_undoing_at_once_take_back_one_step(table):
    for number in TRIES:
        act(table.tabs[0], {"do": "note", "text": f"Note {number}."})
    for _ in TRIES:
        standing, revision = table.standing(), table.revision
        assert statuses(at_once(*(partial(undo, tab, revision) for tab in table.tabs))) == [200, 409]
        assert table.standing() == standing[:-1]


def test_of_an_undo_and_the_answer_that_it_races_exactly_one_stands(table):
    phone = table.open(table.seats[0], on=1)
    for _ in range(16):
        before = len(table.standing())
        [answer] = call_roll(table, table.seats[:1])
        undone, answered = at_once(partial(undo, table.tabs[0], table.revision), partial(act, phone, answer))
        assert statuses([undone, answered]) == [200, 409]
        assert len(table.standing()) == before + (2 if answered.is_success else 0)
        assert open_rolls(table) == []


@pytest.mark.parametrize("way", ["start", "join"])
def test_of_two_fights_claiming_the_same_sheets_one_gets_them_all(table, way):
    for _ in TRIES:
        wanted = CharacterFactory.create_batch(2, campaign=table.campaign)
        fights = [table.prepare(*wanted), table.prepare(*reversed(wanted))]
        claims = [
            partial(tab.post, f"/fights/{f.pk}/start/") for tab, f in zip(table.sites, fights, strict=True)
        ]
        if way == "join":
            fights[0] = table.encounter
            claims[0] = partial(table.tabs[0].post, "join/", data={f"count.{each.pk}": 1 for each in wanted})
        assert set(statuses(at_once(*claims))) <= {200, 302, 422}
        holders = Counter(part.encounter_id for part in Participant.objects.filter(character__in=wanted))
        assert list(holders.values()) == [2]
        assert Participant.objects.filter(character__in=wanted, held=True).count() == 2
        fights[1].refresh_from_db()
        assert fights[1].status == ("running" if fights[1].pk in holders else "prepared")


def test_starting_a_fight_twice_at_once_starts_it_once(table):
    for _ in TRIES:
        fight = table.prepare(CharacterFactory(campaign=table.campaign))
        sent = at_once(*(partial(tab.post, f"/fights/{fight.pk}/start/") for tab in table.sites))
        assert (statuses(sent), fight.steps.count(), fight.parts.count()) == ([302, 302], 1, 1)


def wounded_in_a_new_fight(table):
    roster.trash(table.encounter)
    sheet = CharacterFactory(campaign=table.campaign)
    table.encounter = table.prepare(table.guard, sheet)
    roster.start(table.encounter.pk)
    tab = table.open("storyteller")
    act(tab, {"do": "wound", "target": table.fighter(sheet), "type": "lethal", "levels": 2})
    page = f"/characters/{sheet.pk}/?edit"
    form = untouched(table.sites[1].get(page)) | {"notes": "Owes a boon."}
    return sheet, tab, partial(table.sites[1].post, page, data=form)


CLOSE = {"do": "publish", "close": True}


def test_closing_against_a_sheet_edit_keeps_the_wounds_and_the_edit(table):
    for _ in TRIES:
        sheet, tab, edit = wounded_in_a_new_fight(table)
        assert statuses(at_once(partial(act, tab, CLOSE), edit)) == [200, 302]
        sheet.refresh_from_db()
        assert (sheet.track, sheet.notes) == ("LL", "Owes a boon.")
        assert not sheet.parts.filter(held=True).exists()


def test_reopening_against_a_sheet_edit_never_loses_the_edit(table):
    for _ in TRIES:
        sheet, tab, edit = wounded_in_a_new_fight(table)
        act(tab, CLOSE)
        reopened, edited = at_once(partial(undo, tab, table.revision), edit)
        assert (reopened.status_code, edited.status_code) in ((200, 302), (422, 302))
        sheet.refresh_from_db()
        assert (sheet.track, sheet.notes) == ("" if reopened.is_success else "LL", "Owes a boon.")
        assert sheet.parts.filter(held=True).exists() == reopened.is_success


def test_a_sheet_is_never_both_in_the_trash_and_in_a_fight(table):
    for _ in TRIES:
        sheet = CharacterFactory(campaign=table.campaign)
        fight = table.prepare(sheet)
        sent = at_once(
            partial(table.sites[0].post, f"/fights/{fight.pk}/start/"),
            partial(table.sites[1].post, f"/characters/{sheet.pk}/delete/"),
        )
        assert set(statuses(sent)) <= {302, 409}
        assert Character.kept.filter(pk=sheet.pk).exists() == sheet.parts.filter(held=True).exists()


def test_saving_a_roster_against_an_edit_of_its_sheet_keeps_both(table):
    for _ in range(16):
        sheet = CharacterFactory(campaign=table.campaign)
        fight, page = table.prepare(sheet), f"/characters/{sheet.pk}/?edit"
        form = untouched(table.sites[1].get(page)) | {"notes": "Owes a boon."}
        cast = {"name": "Renamed", f"count.{sheet.pk}": 1, f"hidden.{sheet.pk}": "true", "then": "save"}
        sent = at_once(
            partial(table.sites[0].post, f"/fights/{fight.pk}/", data=cast),
            partial(table.sites[1].post, page, data=form),
        )
        assert statuses(sent) == [302, 302]
        sheet.refresh_from_db()
        assert (sheet.notes, fight.entrants.get().hidden) == ("Owes a boon.", True)
