"""A sheet owns health and blood between fights, and a fight owns them while it runs."""

import pytest

from campaign.models import NOTES_LENGTH, Character
from combat.archive.first_release import record_sheets
from combat.engine.model import commands as c
from combat.models import Encounter
from combat.services import roster
from tests.factories import CharacterFactory
from tests.web.game import words


def sheet(name):
    return Character.objects.get(name=name)


def bloody(game):
    game.start(Legionary=1)
    game.do(c.Spend(by=game["Marcus"].id, on="strength"))
    for name in ("Marcus", "Legionary"):
        game.do(c.Wound(target=game[name].id, type="lethal", levels=2))
    game.edit("Jan", add=["staked", "netted"], willpower=1)
    game.do(c.Consequence(target=game["Marcus"].id, trait="courage", change=1, text="Owes Jan a boon"))


def test_closing_writes_back_what_lasts_and_nothing_else(game):
    bloody(game)
    assert sheet("Marcus").track == ""
    game.do(c.Publish(close=True))
    marcus, jan = sheet("Marcus"), sheet("Jan")
    assert (marcus.track, marcus.blood, marcus.notes) == ("LL", 13, "Owes Jan a boon")
    assert (marcus.traits["strength"], marcus.traits["courage"]) == (3, 1)
    assert (jan.conditions, jan.willpower) == (["staked"], 1)
    assert sheet("Legionary").track == ""
    assert "The fight is over" in game.sees("Marcus")


def test_undoing_the_close_gives_the_sheets_back_to_the_fight(game):
    bloody(game)
    game.do(c.Publish(close=True))
    game.back()
    assert (sheet("Marcus").track, sheet("Marcus").notes) == ("", "")
    assert sheet("Marcus").parts.get().held
    game.back("redo/")
    assert (sheet("Marcus").notes, sheet("Marcus").traits["courage"]) == ("Owes Jan a boon", 1)


def test_a_fight_stays_closed_once_one_of_its_sheets_has_changed(game):
    bloody(game)
    game.do(c.Publish(close=True))
    game.clock += 60
    sheet("Marcus").save()
    assert "Marcus's sheet has changed since this fight closed" in words(game.back())
    assert game.fight.phase == "over"


def test_a_sheet_is_in_one_fight_at_a_time_and_brings_its_wounds_to_the_next(game):
    bloody(game)
    first, game.encounter = game.encounter, Encounter.objects.create(campaign=game.campaign, name="Second")
    assert "Marcus is still in “Ambush”" in words(game.start())
    second, game.encounter = game.encounter, first
    game.do(c.Publish(close=True))
    game.encounter = second
    game.post("start/")
    assert (game["Marcus"].track, game["Marcus"].blood, game["Marcus"].boosts) == ("LL", 13, {})


def test_undoing_a_latecomer_frees_the_sheet(game):
    game.start(Jan=0)
    game.post("join/", **game.roster({"Jan": 1}))
    assert sheet("Jan").parts.get().held
    game.back()
    assert not sheet("Jan").parts.get().held


def test_a_fight_in_the_trash_holds_no_sheet_and_comes_back_whole(game):
    bloody(game)
    before = game.fight
    roster.trash(game.encounter)
    assert not sheet("Marcus").parts.get().held
    assert "All is quiet" in game.sees("Marcus")
    roster.take_back(game.encounter)
    assert sheet("Marcus").parts.get().held
    assert game.fight == before


def test_an_edited_sheet_is_offered_and_leaves_wounds_and_drawn_gear_alone(game):
    bloody(game)
    game.do(c.Draw(by=game["Marcus"].id, item="Stake"))
    marcus = sheet("Marcus")
    marcus.traits["melee"] = 5
    marcus.save()
    assert "Marcus: Melee 4 to 5. Apply?" in game.sees()
    game.post("take-edits/")
    fighter = game["Marcus"]
    assert (fighter.dots("melee"), fighter.dots("courage"), fighter.track, fighter.weapon) == (
        5,
        1,
        "LL",
        "Stake",
    )


def test_numbers_never_shift_when_one_leaves_and_more_come(game):
    game.start(Legionary=3)
    game.do(c.Leave(target=game["Legionary 2"].id))
    game.post("join/", **game.roster({"Legionary": 2}))
    assert [fighter.name[-1] for fighter in game.fight.present if fighter.group] == ["1", "3", "4", "5"]


def test_a_copy_of_a_fight_is_prepared_with_the_same_roster(game):
    game.start(Legionary=6)
    game.post("copy/")
    twin = Encounter.objects.get(name="Ambush (copy)")
    assert twin.status == "prepared"
    assert [str(entrant) for entrant in twin.entrants.all()] == [
        "Marcus x1",
        "Livia x1",
        "Jan x1",
        "Legionary x6",
    ]


def test_a_bad_roster_is_explained_and_keeps_what_was_chosen(game):
    page = game.start(Legionary=201)
    assert "Legionary. Count: at most 200." in words(page)
    assert 'value="201"' in page.content.decode()
    assert "at most 200 fighters" in words(game.start(Legionary=200))
    assert "Choose at least one fighter" in words(game.start(Marcus=0, Livia=0, Jan=0))


def test_a_lone_copy_has_no_number_and_the_next_is_the_second(game):
    game.start(Legionary=1)
    game.post("join/", **game.roster({"Legionary": 1}))
    assert [fighter.name for fighter in game.fight.present if fighter.group] == ["Legionary", "Legionary 2"]


def test_a_hidden_lone_copy_changes_no_name_that_players_read(game):
    game.start(Legionary=1, hidden=["Legionary"])
    for _ in range(2):
        game.post("join/", **game.roster({"Legionary": 1}))
    assert game["Legionary"].hidden
    assert [each.public_name for each in game.fight.present if each.group][1:] == ["Legionary", "Legionary 2"]


@pytest.mark.parametrize("first_release", [False, True])
def test_a_fight_back_from_the_trash_keeps_the_wounds_of_the_fight_between(game, first_release):
    Character.objects.filter(name="Marcus").update(conditions=["maimed"])
    bloody(game)
    first = game.encounter
    roster.trash(first)
    if first_release:
        first.parts.update(overwritten={})
        record_sheets(Encounter.objects.get(pk=first.pk))
    game.encounter = Encounter.objects.create(campaign=game.campaign, name="Second")
    game.start()
    game.edit("Marcus", track="AB", blood=10)
    game.do(c.Publish(close=True))
    game.encounter = first
    assert roster.take_back(first) == ["Marcus"]
    roster.trash(first)
    assert roster.take_back(first) == []
    game.do(c.Publish(close=True))
    assert (sheet("Marcus").track, sheet("Marcus").blood) == ("ALLB", 9)


def test_a_consequence_that_full_notes_have_no_room_for_is_logged_whole_and_once(game):
    Character.objects.filter(name="Marcus").update(notes="x" * (NOTES_LENGTH - 5))
    bloody(game)
    game.do(c.Publish(close=True))
    game.back()
    game.back("redo/")
    assert sheet("Marcus").notes == "x" * (NOTES_LENGTH - 5)
    assert game.storyteller.get(f"/characters/{sheet('Marcus').pk}/").text.count("Owes Jan a boon") == 1
    assert "boon" not in game.get("character/", "Marcus").text


def test_an_npc_who_changes_sides_stays_there_and_a_drained_mortal_stays_drained(game):
    Character.objects.filter(name="Jan").update(kind="mortal", drained=3)
    game.start()
    game.edit("Jan", side="coterie")
    game.do(c.Publish(close=True))
    assert (sheet("Jan").side, sheet("Jan").drained) == ("coterie", 3)


def ride(game, horse, **riders):
    fields = game.roster(riders) | {"name": "Charge"}
    for name in riders:
        fields |= {f"mounted.{game.sheets[name].pk}": "true", f"horse_id.{game.sheets[name].pk}": horse.pk}
    return game.storyteller.post(game.url(""), fields, follow=True)


def test_each_rider_brings_a_copy_of_a_horse_template(game):
    ride(
        game,
        CharacterFactory(campaign=game.campaign, name="Nag", role="template", kind="animal"),
        Marcus=1,
        Legionary=2,
    )
    assert [(each.name, each.side, each.has("mounted")) for each in game.fight.present][:4] == [
        ("Marcus", "coterie", True),
        ("Nag 1", "coterie", False),
        ("Legionary 1", "foes", True),
        ("Nag 2", "foes", False),
    ]


def test_a_named_horse_bears_one_rider_and_its_sheet_is_held(game):
    horse = CharacterFactory(campaign=game.campaign, name="Incitatus", role="npc", kind="animal")
    assert "can bear only one rider" in words(ride(game, horse, Marcus=1, Livia=1))
    ride(game, horse, Marcus=1)
    assert horse.parts.get().held and game["Marcus"].horse == game["Incitatus"].id
