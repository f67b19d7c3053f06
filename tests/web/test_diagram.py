"""Where the diagram's tokens go, and what they show."""

import json
import math
import re
from itertools import combinations

import pytest

from campaign.models import Character
from campaign.services import stock
from combat.engine.model import commands as c
from combat.services import placing, sketch
from tests.web.test_powers_at_the_table import gift, leads, opened
from tests.web.test_secrets import begin, compare


def draw(game, who=None, **change):
    return game.post("sketch/", who, change=json.dumps(change))


def spots(game):
    fight = game.fight
    found = sketch.spots(sketch.load(game.encounter.sketch), fight)
    return {fight.fighters[who].name: spot for who, spot in found.items()}


def assert_clear(found, but=()):
    """Those in `but` may overlap one another a little, as the Storyteller put them."""
    for (name, one), (other, two) in combinations(found.items(), 2):
        if not (name in but and other in but):
            assert math.dist(one[:2], two[:2]) >= one.radius + two.radius, (name, other)
    for x, y, radius in found.values():
        assert radius <= x <= placing.WIDTH - radius
        assert radius <= y <= placing.HEIGHT - radius


def token(game, name, who="table"):
    tokens = game.get(who=who).text.split('<g class="token ')[1:]
    return next(each.split("</svg>")[0] for each in tokens if f"<title>{name}," in each)


@pytest.mark.parametrize("waves", [(1, 1, 2), (6, 3, 9), (20, 17), (40, 40, 100)], ids=str)
def test_latecomers_land_on_nobody_and_move_nobody(game, waves):
    game.sheets["Elephant"] = stock.template(game.campaign, "Elephant")
    begin(game, Legionary=waves[0])
    draw(game, token=game["Marcus"].id, to=[200, 130])
    for count in waves[1:]:
        before = spots(game)
        game.post("join/", **game.roster({"Legionary": count, "Elephant": 1}))
        after = spots(game)
        assert len(after) == len(before) + count + 1
        assert {name: after[name][:2] for name in before} == {name: before[name][:2] for name in before}
        assert_clear(after, but=before)
        draw(game, locked=False)


def test_whoever_comes_back_does_not_land_on_the_one_in_their_place(game):
    begin(game)
    jan, there = game["Jan"].id, spots(game)["Jan"]
    game.do(c.Leave(target=jan))
    draw(game, token=game["Marcus"].id, to=there[:2])
    game.do(c.Leave(target=jan, back=True))
    assert_clear(spots(game))


def assert_in_reach(found):
    """Each token's middle, and some way around it, lies clear of every other."""
    for (name, one), (other, two) in combinations(found.items(), 2):
        assert math.dist(one[:2], two[:2]) >= max(one.radius, two.radius) + 5, (name, other)


@pytest.mark.parametrize("at", [[200, 150], [0, 0]], ids=["middle", "corner"])
def test_tokens_dropped_on_one_spot_all_stay_in_reach_and_move_nobody(game, at):
    game.sheets["Elephant"] = stock.template(game.campaign, "Elephant")
    begin(game, Legionary=3, Elephant=1)
    for name in spots(game):
        before = spots(game)
        draw(game, token=game[name].id, to=at)
        after = spots(game)
        assert_in_reach(after)
        assert after | {name: before[name]} == before
        assert math.dist(after[name][:2], at) < 110
    draw(game, token=game["Marcus"].id, size="huge")
    assert_in_reach(spots(game))


def test_a_token_dropped_on_a_hidden_one_does_not_step_aside_and_both_stay_in_reach(game):
    def play(witness, secret):
        begin(game, Legionary=int(secret), hidden=["Legionary"])
        draw(game, token=game["Legionary" if secret else "Livia"].id, to=[200, 150])
        witness.note("moves", draw(game, "Livia", token=game["Livia"].id, to=[200, 150]))
        assert_in_reach(spots(game))

    compare(game, play)


def test_a_player_moves_what_they_summoned_and_themselves_whoever_is_up(game):
    gift(game, "Marcus", obtenebration=3)
    leads(game, "Marcus")
    draw(game, shown=True)
    opened(game, "Marcus").press("Arms of the Abyss").press("Roll for me", dice="1")
    theirs = {name: game[name].id for name in ("Marcus", "Shadow Arm 1")}
    assert set(re.findall(r'data-token="(.*?)"', game.get(who="Marcus").text)) == set(theirs.values())
    for x, (name, who) in enumerate(theirs.items(), 1):
        assert draw(game, "Livia", token=who, to=[100 * x, 150]).status_code == 422
        draw(game, "Marcus", token=who, to=[100 * x, 150])
        assert spots(game)[name][:2] == (100 * x, 150)


def test_a_squad_forms_up_around_whoever_is_there_and_leaves_its_fallen(game):
    begin(game, Legionary=12)
    game.edit("Legionary 5", track="L" * 7)
    draw(game, token=game["Marcus"].id, to=[300, 170])
    before = spots(game)
    draw(game, token=game["Legionary 1"].id, to=[300, 170], squad=True)
    after = spots(game)
    moved = {name for name in after if after[name] != before[name]}
    assert moved == {f"Legionary {number}" for number in range(1, 13)} - {"Legionary 5"}
    assert all(math.dist(after[name][:2], (300, 170)) < 110 for name in moved)
    assert_clear(after)


def test_hidden_members_leave_no_gap_in_a_squad_and_shrink_no_token(game):
    def play(witness, secret):
        begin(game, Legionary=6)
        if secret:
            game.post("join/", **game.roster({"Legionary": 50}, hidden=["Legionary"]))
        draw(game, token=game["Legionary 1"].id, to=[200, 150], squad=True)
        game.post("join/", **game.roster({"Legionary": 2}))

    compare(game, play)


def test_a_beast_or_a_rider_is_large_until_the_storyteller_says_otherwise(game):
    game.sheets |= {name: stock.template(game.campaign, name) for name in ("Wolf", "Bear", "Elephant")}
    begin(game, Wolf=2, Bear=1, Elephant=1)
    game.edit("Jan", add=["mounted"])
    sizes = {name: spot.radius for name, spot in spots(game).items()}
    assert sizes["Marcus"] == sizes["Wolf 1"] < sizes["Bear"] == sizes["Jan"] < sizes["Elephant"]
    draw(game, token=game["Wolf 1"].id, size="small", squad=True)
    assert spots(game)["Wolf 2"].radius < sizes["Marcus"]
    assert "scale(0.69)" in token(game, "Wolf 2")


@pytest.mark.parametrize("more", [{"size": "huge"}, {"squad": True}])
def test_a_player_may_only_move_their_own_token(game, more):
    begin(game)
    assert draw(game, "Livia", token=game["Livia"].id, to=[50, 50], **more).status_code == 422


def test_a_token_shows_its_side_and_its_state_as_the_viewer_knows_them(game):
    begin(game)
    game.edit("Marcus", track="LLLL", add=["burning"])
    assert re.search(r'<circle class="body".*dasharray="2 4".*sign burning', token(game, "Marcus"), re.S)
    game.do(c.Wound(target=game["Jan"].id, type="lethal", levels=7, hold=True))
    assert "Jan, unhurt" in token(game, "Jan")
    assert re.search(r'<path class="body".*class="cross"', token(game, "Jan", who=None), re.S)


def test_a_nickname_in_quotation_marks_has_letters(game):
    Character.objects.filter(name="Jan").update(shown_name="The “Nun” (masked)")
    begin(game)
    assert "<text>NM</text>" in game.get(who="Livia").text


def test_no_two_names_share_their_letters(game):
    Character.objects.filter(name="Jan").update(shown_name="The lion")
    begin(game, Legionary=2)
    letters = re.findall(r"<text>(.*?)</text>", game.get(who="Livia").text)
    assert sorted(letters) == ["L1", "L2", "Li", "Lo", "Ma"]
