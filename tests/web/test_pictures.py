"""Portraits and grounds: who sees which, who may fetch it, and where it is kept."""

import base64
import html
import json
import re

import pytest
from django.urls import reverse

from campaign import pictures
from campaign.models import Character, Portrait
from combat import archive
from combat.engine.model import commands as c
from combat.models import Ground
from combat.services import roster, storage
from tests.factories import UserFactory
from tests.pictures import opened, picture, upload
from tests.site.forms import untouched
from tests.web.test_secrets import begin, compare

WATCHERS = ("Livia", "table")


def portrait_url(game, name, disguise=""):
    return reverse("upload_portrait", args=[game.sheets[name].pk], query={"disguise": disguise})


def give(game, name, disguise=""):
    """Uploads a portrait, and returns its key."""
    assert game.storyteller.post(portrait_url(game, name, disguise), upload()).status_code == 200
    return game.sheets[name].portraits.get(disguise=disguise).key


def shown(game, who=None, path="screen/"):
    return set(re.findall(r'"pictures/(\w+)"', game.get(path, who).text))


def can_fetch(game, key, who):
    return game.get(f"pictures/{key}", who).status_code == 200


def assert_players_get_only(game, keys):
    for who in WATCHERS:
        assert shown(game, who) == keys
        stored = Portrait.objects.values_list("key", flat=True)
        assert {key for key in stored if can_fetch(game, key, who)} == keys


def test_a_face_is_on_every_screen_and_a_monogram_stands_for_one_who_has_none(game):
    begin(game, Legionary=2)
    game.order(Livia=9)
    key = give(game, "Legionary")
    face = f'<img class="face foes" src="pictures/{key}"'
    for who, faces in (None, 4), ("Livia", 4), ("table", 2):
        screen = game.get(who=who).text
        assert screen.count(face) >= faces
        assert screen.count(f'<image href="pictures/{key}"') == 2
        assert '<span class="face foes" data-letters="Ja">' in screen
        assert "<!--" not in screen
    assert shown(game, "Livia", "dialog/attack/") == {key}
    game.do(c.Edit(target=game["Legionary 1"].id, name="Titus"))
    assert sorted(re.findall(r'class="number".*?>(.*?)<', game.get(who="Livia").text)) == ["2", "Ti"]


def test_a_picture_is_kept_by_the_browser_and_a_new_one_has_a_new_address(game):
    begin(game)
    old = give(game, "Jan")
    answer = game.get(f"pictures/{old}", "Livia")
    assert (answer["Content-Type"], opened(answer.content).size) == ("image/webp", (40, 40))
    assert answer["Cache-Control"] == "private, max-age=31536000, immutable"
    assert_players_get_only(game, {give(game, "Jan")})
    assert not can_fetch(game, old, None)
    game.storyteller.post(portrait_url(game, "Jan"), {"remove": "true"})
    assert_players_get_only(game, set())


def test_a_picture_is_no_step_and_no_edit_of_the_sheet(game):
    begin(game)
    before = game.fight, game.encounter.revision, Character.objects.get(name="Jan").edited_at
    give(game, "Jan")
    assert before == (game.fight, game.encounter.revision, Character.objects.get(name="Jan").edited_at)


def test_a_hidden_or_absent_fighters_picture_cannot_be_fetched_even_by_its_address(game):
    jan, _ = give(game, "Jan"), give(game, "Legionary")
    begin(game, hidden=["Jan"])
    assert shown(game) == {jan} and can_fetch(game, jan, None)
    assert_players_get_only(game, set())
    refused, unknown = (game.get(f"pictures/{key}", "Livia") for key in (jan, "0" * 12))
    assert (refused.content, dict(refused.headers)) == (unknown.content, dict(unknown.headers))
    game.edit("Jan", hidden=False)
    assert_players_get_only(game, {jan})
    game.back()
    assert_players_get_only(game, set())


def test_each_disguise_has_its_own_picture_or_none(game):
    true, beggar = give(game, "Jan"), give(game, "Jan", "A beggar")
    Character.objects.filter(name="Jan").update(shown_name="A beggar")
    begin(game)
    assert shown(game) == {true}
    assert_players_get_only(game, {beggar})
    game.edit("Jan", shown_name="A priest")
    assert_players_get_only(game, set())
    assert 'data-letters="Pr"' in game.get(who="table").text
    assert "Known as A priest" in game.get(f"dialog/portrait/?who={game['Jan'].id}").text
    game.edit("Jan", shown_name="")
    assert_players_get_only(game, {true})


def test_a_templates_copies_share_their_disguises_picture(game):
    give(game, "Legionary")
    shade = give(game, "Legionary", "Shade")
    Character.objects.filter(name="Legionary").update(shown_name="Shade")
    begin(game, Legionary=3)
    assert_players_get_only(game, {shade})


@pytest.mark.parametrize("how", [{"hidden": True}, {"shown_name": "A beggar"}], ids=["hidden", "disguised"])
def test_nothing_tells_whether_a_secret_fighter_has_a_portrait(game, how):
    def play(witness, secret):
        begin(game, Legionary=1)
        game.edit("Legionary", **how)
        if secret:
            give(game, "Legionary")
            game.do(c.Note(text="Has a face.", private=True))

    compare(game, play)


def test_a_copy_that_is_numbered_for_a_hidden_ones_sake_keeps_its_face(game):
    key = give(game, "Legionary")
    begin(game, Legionary=1, hidden=["Legionary"])
    game.post("join/", **game.roster({"Legionary": 1}))
    assert game["Legionary 1"].shown_name == "Legionary"
    assert_players_get_only(game, {key})


def test_a_player_sets_their_own_portrait_and_sees_it_between_fights(game):
    answer = game.post("portrait/", "Livia", **upload())
    assert Portrait.objects.get().character == game.sheets["Livia"]
    address = re.search(r'src="(.*?)"', answer.text)[1]
    assert address in game.get("character/", "Livia").text
    assert game.phones["Livia"].get(address).status_code == 200


def test_the_ground_is_shown_only_with_the_diagram_and_goes_with_a_copy_of_the_fight(game):
    game.start()
    game.post("ground/", **upload())
    key = Ground.objects.get().key
    assert not any(can_fetch(game, key, who) for who in WATCHERS)
    game.post("sketch/", change='{"shown": true}')
    for who in (None, *WATCHERS):
        assert shown(game, who) == {key} and can_fetch(game, key, who)
    assert roster.copy(game.encounter).ground.image == Ground.objects.get(key=key).image
    game.post("ground/", remove="true")
    assert shown(game, "table") == set()


@pytest.mark.parametrize(
    ("data", "status", "reason"),
    [
        (lambda: b"GIF89a", 422, "not a JPEG, PNG or WebP"),
        (lambda: b"", 422, "not a JPEG, PNG or WebP"),
        (lambda: picture().ljust(pictures.MOST_BYTES + 20_000), 413, "the limit here is 16 MB"),
    ],
)
def test_a_refused_picture_leaves_the_old_one(game, data, status, reason):
    key = give(game, "Jan")
    answer = game.storyteller.post(portrait_url(game, "Jan"), upload(data()), headers={"HX-Request": "true"})
    assert (answer.status_code, Portrait.objects.get().key) == (status, key)
    assert reason in answer.text


def test_pictures_count_toward_an_accounts_storage_and_can_always_be_removed(game, settings):
    settings.STORYTELLER_KEY = ""
    before = storage.used(game.campaign.owner_id)
    key = give(game, "Jan")
    game.post("ground/", **upload())
    settings.STORAGE_BYTES = storage.used(game.campaign.owner_id)
    assert (
        before + len(Portrait.objects.get().image) + len(Ground.objects.get().image) + 200
        < settings.STORAGE_BYTES
    )
    answer = game.post("portrait/", "Livia", **upload())
    assert (answer.status_code, Portrait.objects.get().key) == (422, key)
    assert "no room" in answer.text
    settings.STORAGE_BYTES = 1
    game.storyteller.post(portrait_url(game, "Jan"), {"remove": "true"})
    assert not Portrait.objects.exists()


def carried(page):
    return html.unescape(re.search(r'name="portrait" value="(.*?)"', page.text)[1])


def test_a_new_sheet_carries_its_portrait_through_a_refusal_and_a_copy_starts_with_it(game):
    client, new = game.storyteller, reverse("new_sheet", args=[game.campaign.pk])
    image = carried(client.post(reverse("upload_new_portrait", args=[game.campaign.pk]), upload()))
    form = untouched(client.get(new)) | {"portrait": image}
    assert carried(client.post(new, form | {"name": "Jan"})) == image
    client.post(new, form | {"name": "Nova"})
    nova = Portrait.objects.get()
    assert (nova.character.name, bytes(nova.image)) == ("Nova", base64.b64decode(image))
    assert carried(client.get(reverse("copy_sheet", args=[nova.character_id]))) == image
    answer = client.post(new, form | {"name": "Odd", "portrait": "PHN2Zy8+"}, follow=True)
    assert "The portrait was left out" in answer.text and Portrait.objects.count() == 1


@pytest.mark.parametrize(
    "image", [b"<svg/>", picture(), picture(size=(385, 9), format="WEBP")], ids=["SVG", "PNG", "too wide"]
)
def test_a_campaign_file_brings_its_pictures_and_none_that_we_would_not_store(game, image):
    key = give(game, "Jan", "A beggar")
    data = archive.export(game.campaign)
    copy = Portrait.objects.get(character__campaign=archive.restore(archive.read(data), UserFactory()))
    assert (copy.disguise, copy.image) == ("A beggar", Portrait.objects.get(key=key).image)
    file = json.loads(data)
    [jan] = (each for each in file["characters"] if each["portraits"])
    jan["portraits"][0]["image"] = base64.b64encode(image).decode()
    with pytest.raises(archive.BadArchive, match="“Jan”, its picture"):
        archive.read(json.dumps(file).encode())
