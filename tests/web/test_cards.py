"""A control on a card does what the person meant, and a card says what is so."""

import html
import json
import re

import pytest

from campaign.services import stale
from combat.engine.model import commands as c
from tests.web.game import words


def html_of(game, who=None, path="screen/"):
    return game.get(path, who).text


def first_wanted(game):
    """The markup of the card that Enter belongs to."""
    cards = re.split(r'(?=<(?:div|form) id="[^"]*"\s+class="card)', html_of(game))
    return next((card for card in cards if re.match(r'[^>]*class="card[^"]* wanted', card)), "")


def one_die_roll(game):
    game.start()
    game.order(Jan=3)
    game.do(c.CallRoll(who=[game["Marcus"].id], bonus=1))


@pytest.mark.parametrize("who", [None, "Marcus"])
@pytest.mark.parametrize("typed", ["0", "1", " 1 "])
def test_a_bare_0_or_1_on_one_die_is_asked_about(game, who, typed):
    one_die_roll(game)
    answer = game.post("act/", who, do="answer", prompt=game.prompt.id, dice=typed)
    assert "Choose Success, Failure or Botch." in words(answer)
    assert game.prompt.kind == "feat"


@pytest.mark.parametrize(
    ("label", "result"), [("Success", "1 success"), ("Failure", "0 successes"), ("Botch", "botch")]
)
def test_one_die_offers_success_failure_and_botch(game, label, result):
    one_die_roll(game)
    said = re.search(rf'name="called" value="(\w+)">{label}<', html_of(game, "Marcus"))[1]
    game.post("act/", "Marcus", do="answer", prompt=game.prompt.id, dice="1", called=said)
    assert f"Marcus rolls dice: {result}." in game.sees("Marcus")


def test_one_die_still_takes_its_face(game):
    one_die_roll(game)
    game.post("act/", "Marcus", do="answer", prompt=game.prompt.id, dice="10")
    assert "Marcus rolls dice: 1 success." in game.sees("Marcus")


def test_a_bare_1_on_one_initiative_die_is_asked_about_by_name(game):
    game.start()
    asked = next(prompt for prompt in game.fight.prompts if prompt.who == game["Jan"].id)
    game.do(c.Adjust(prompt=asked.id, dice=1))
    answer = game.post("act/", do="initiative", **{f"rolls.{asked.who}": "1"})
    assert "Jan: On one die, 1 could be the face 1 or one success." in words(answer)


def test_a_soak_with_no_dice_says_so_once(game):
    game.start(Legionary=1)
    game.order(Marcus=3)
    game.attack("Marcus", "Legionary")
    game.answer(3)
    game.answer(1)
    assert "Legionary has no dice (soak): 0 successes. Legionary takes" in game.sees()


def test_a_botch_has_a_button_wherever_dice_can_botch(game):
    game.start()
    game.order(Marcus=3)
    game.attack("Marcus", "Jan")
    assert 'value="botch"' in html_of(game, "Marcus")
    assert 'value="1s"' not in html_of(game, "Marcus")
    game.answer(3)
    assert game.prompt.kind == "damage"
    assert 'value="botch"' not in html_of(game, "Marcus")


def test_when_the_last_foe_falls_enter_ends_the_fight_and_nobody_aims_at_the_fallen(game):
    game.start()
    game.order(Marcus=3, Livia=2)
    assert "End the fight" not in game.sees()
    game.edit("Jan", track="LLLLLLL")
    assert "No foe is left standing" in first_wanted(game)
    assert "stop_round" in first_wanted(game)
    for who in None, "Marcus":
        assert not re.search(r'name="target"[^>]* checked', html_of(game, who))
        assert not re.search(r'value="attack"[^>]*data-primary', html_of(game, who))


def test_a_fall_that_is_held_does_not_end_the_fight_before_it_is_told(game):
    game.start()
    game.order(Marcus=3)
    game.do(c.Wound(target=game["Jan"].id, type="lethal", levels=7, hold=True))
    assert "End the fight" not in game.sees()


def test_a_hidden_foe_keeps_the_fight_going_but_is_nobodys_usual_target(game):
    game.start(Legionary=2, hidden=["Legionary"])
    game.order(Marcus=3)
    game.edit("Jan", track="LLLLLLL")
    assert "End the fight" not in game.sees()
    assert not re.search(r'name="target"[^>]* checked', html_of(game))


def test_enter_has_no_button_at_a_dodge(game):
    game.start()
    game.order(Livia=3)
    game.edit("Jan", dodges="ask")
    game.attack("Livia", "Jan")
    game.answer(2)
    assert "Take the hit" in first_wanted(game)
    assert "primary" not in first_wanted(game)


def test_publishing_never_confirms_a_death_unasked(game):
    game.start()
    game.order(Jan=3)
    game.do(c.Wound(target=game["Livia"].id, type="aggravated", levels=8))
    game.do(c.StopRound())
    assert "Livia’s fate is undecided." in words(game.post("act/", do="publish", base="x"))
    assert game.prompt.kind == "fate"
    game.post("act/", do="publish", base="x", force="true")
    assert game["Livia"].has("dead")


@pytest.mark.parametrize(("way", "strength"), [("loses", 2), ("gains", 4), ("", 3)])
def test_a_consequence_says_whether_dots_are_gained_or_lost(game, way, strength):
    game.start()
    answer = game.post("act/", do="consequence", target=game["Marcus"].id, trait="strength", dots=1, way=way)
    assert game["Marcus"].traits["strength"] == strength
    assert ("Choose whether they gain the dots or lose them." in words(answer)) == (not way)


@pytest.mark.parametrize(("way", "dots"), [("loses", 1), ("", 2)])
def test_a_consequence_with_dots_and_no_trait_is_refused(game, way, dots):
    game.start()
    marcus = game["Marcus"].id
    answer = game.post("act/", do="consequence", target=marcus, text="Exile", trait="", dots=dots, way=way)
    assert "Choose the trait" in words(answer) and not game["Marcus"].notes
    game.post("act/", do="consequence", target=marcus, text="Exile", trait="", dots=1, way="")
    assert game["Marcus"].notes == ["Exile"]


def test_drawing_leaves_every_gear_button_where_it_was_and_none_reverses_it(game):
    def gear():
        found = re.findall(r'<button aria-label="([^"]+)"\s*(disabled)?', html_of(game, "Marcus"))
        return {label: not disabled for label, disabled in found}

    game.start()
    before = gear()
    game.do(c.Draw(by=game["Marcus"].id, item="Stake"), "Marcus")
    assert list(gear()) == list(before)
    assert (before["Draw Stake"], gear()["Draw Stake"]) == (True, False)


def test_a_player_with_a_readied_action_is_told_which_player_is_awaited(game):
    game.start()
    game.order(Livia=3, Marcus=2)
    marcus = game["Marcus"].id
    game.do(c.Ready(by=marcus, deed=c.Defer(by=marcus, to="dodge")), "Marcus")
    assert "Waiting on Livia" in game.sees("Marcus")
    assert "Readied Guard" in game.sees("Marcus")


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("act/", "command", {"do": "note", "text": "a\0b"}),
        ("act/", "command", {"do": "note", "text": "a\\\0b"}),
        ("sketch/", "change", {"mark": {"kind": "label", "points": [[9, 9]], "text": "\0"}}),
    ],
)
def test_a_nul_inside_posted_json_is_refused(game, path, field, value):
    game.start()
    assert "NUL character" in words(game.post(path, **{field: json.dumps(value)}))


def test_the_words_for_a_nul_are_only_words(game):
    game.start()
    game.do(c.Note(text="\\u0000"))
    assert "\\u0000" in game.sees()


def test_a_fighters_card_is_a_stat_block_with_editing_one_step_behind(game):
    game.start()
    card = game.get(f"dialog/fighter/?who={game['Marcus'].id}")
    for fact in "Strength 3", "Melee 4", "Gladius 7 at 6", "Soak lethal 3 at 6", "generation 9":
        assert fact in words(card)
    assert not re.search("<(select|input)", card.text)
    assert 'name="lethal"' in html_of(game, path=f"dialog/edit/?who={game['Marcus'].id}")


def test_harm_opens_on_whoever_was_last_targeted_and_takes_several_in_one_step(game):
    game.start(Legionary=2)
    game.order(Marcus=3)
    game.attack("Marcus", "Legionary 2")
    game.answer(0)
    ticked = re.findall(r'name="targets" value="(\w+)" checked', html_of(game, path="dialog/harm/"))
    assert ticked == [game["Legionary 2"].id]
    both = [game["Legionary 1"].id, game["Legionary 2"].id]
    game.post("act/", do="wound", targets=both, type="lethal", levels=2, source="a wall")
    assert (game["Legionary 1"].track, game["Legionary 2"].track) == ("LL", "LL")
    game.back()
    assert (game["Legionary 1"].track, game["Legionary 2"].track) == ("", "")
    assert "Choose who is harmed." in words(game.post("act/", do="wound", type="lethal", levels=2))


def edit(game, name, /, **changes):
    """Open the form behind the fighter's card, and save it with these fields changed."""
    was = html.unescape(re.search(r'name="opened" value="([^"]*)"', dialog(game, "edit", name))[1])
    return game.post("edit/", **stale.recall(was) | {"target": game[name].id, "opened": was} | changes)


def dialog(game, kind, name, who=None, more=""):
    return html_of(game, who, f"dialog/{kind}/?who={game[name].id}{more}")


def test_a_copy_is_renamed_and_any_trait_changed_on_the_form(game):
    game.start(Legionary=2)
    edit(game, "Legionary 2", **{"name": "Quintus", "traits.presence": "2"})
    assert (game["Quintus"].dots("presence"), game["Quintus"].group) == (2, "Legionary")


def test_other_lists_their_own_traits_first_and_remembers(game):
    game.start()
    game.order(Marcus=3)
    offered = re.findall(r'<option value="\w+"\s*>([^<]+)<', dialog(game, "act", "Marcus", "Marcus"))
    assert offered.index("Melee 4") < offered.index("Academics")
    leap = c.Act(by=game["Marcus"].id, description="Leaps the wall", traits=["dexterity", "dodge"])
    game.do(leap, "Marcus")
    game.answer(1)
    assert "Leaps the wall" in dialog(game, "act", "Marcus", "Marcus")
    assert "Leaps the wall" not in dialog(game, "act", "Livia", "Livia")
    again = dialog(game, "act", "Marcus", "Marcus", "&again=0")
    assert re.findall(r'value="(\w+)" selected', again) == ["dexterity", "dodge"]
    game.back()
    assert "Leaps the wall" not in dialog(game, "act", "Marcus", "Marcus")
