"""What may be posted, by whom, and how a refusal reads."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from markdown_it import MarkdownIt

from combat.engine.model import commands as c
from tests.web.game import words


@pytest.fixture
def turn(game):
    game.start()
    game.order(Marcus=3, Livia=2, Jan=1)
    return game


NOT_A_PLAYERS = [
    lambda me, ally, foe: c.Pass(by=ally),
    lambda me, ally, foe: c.Spend(by=ally, on="strength"),
    lambda me, ally, foe: c.Ready(by=me, deed=c.Pass(by=ally)),
    lambda me, ally, foe: c.Ready(by=me, deed=c.Attack(by=me, target=foe, force=True)),
    lambda me, ally, foe: c.Spend(by=me, on="strength", points=3, force=True),
    lambda me, ally, foe: c.Attack(by=me, target=foe, bonus=5),
    lambda me, ally, foe: c.Attack(by=me, target=foe, difficulty=2),
    lambda me, ally, foe: c.Attack(by=me, target=foe, unseen=True),
    lambda me, ally, foe: c.Attack(by=me, target=foe, defense="none"),
    lambda me, ally, foe: c.Attack(by=me, target=foe, weapon="Club"),
    lambda me, ally, foe: c.Wound(target=foe, type="lethal", levels=7),
    lambda me, ally, foe: c.Edit(target=me, blood=3),
    lambda me, ally, foe: c.Grant(target=me),
    lambda me, ally, foe: c.Publish(close=True),
]


@pytest.mark.parametrize("command", NOT_A_PLAYERS)
@pytest.mark.slow
def test_a_player_cannot_act_for_another_or_overrule(turn, command):
    before = turn.fight
    response = turn.send(command(*(turn[name].id for name in ("Marcus", "Livia", "Jan"))), "Marcus")
    assert response.status_code == 422
    assert "anyway" not in words(response)
    assert turn.fight == before


def test_a_player_answers_only_their_own_prompts(turn):
    turn.attack("Marcus", "Livia")
    assert turn.send(c.Answer(prompt=turn.prompt.id, dice=0), "Livia").status_code == 409
    assert turn.send(c.Answer(by=turn["Marcus"].id, roll="to_hit", dice=0), "Livia").status_code == 409
    assert turn.prompt.kind == "to_hit"


def test_a_readied_attack_goes_off_when_the_turn_comes(turn):
    turn.post("act/", "Livia", do="attack", by=turn["Livia"].id, target=turn["Jan"].id, early="true")
    assert "Readied Attack: Jan" in turn.sees("Livia")
    turn.passes("Marcus")
    assert (turn.prompt.kind, turn.prompt.who) == ("to_hit", turn["Livia"].id)


def test_what_the_rules_forbid_is_explained_and_the_storyteller_may_insist(turn):
    out_of_turn = c.Pass(by=turn["Jan"].id)
    refusal = words(turn.send(out_of_turn))
    assert "It is not Jan's turn." in refusal
    assert "Do it anyway" in refusal
    assert "Overruled: It is not Jan's turn." in words(turn.send(out_of_turn, force="true"))
    assert turn.queue == ["Marcus", "Livia"]


def test_a_resent_request_applies_once_even_after_an_undo(turn):
    spend = c.Spend(by=turn["Marcus"].id, on="strength")
    for _ in range(2):
        assert turn.send(spend, "Marcus", key="once").status_code == 200
    assert turn["Marcus"].blood == 13
    turn.back()
    turn.send(spend, "Marcus", key="once")
    assert turn["Marcus"].blood == 14


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "names no action"),
        ({"command": "[1"}, "not a command"),
        ({"command": '{"do": ["pass"]}'}, "names no action"),
        ({"command": '{"do": "join", "fighters": []}'}, "names no action"),
        ({"do": "note", "text": "x" * 501}, "Text: at most 500 characters."),
        ({"do": "note", "text": "a\0b"}, "NUL"),
        ({"do": "publish", "text": "x" * 10_001}, "Text: at most 10000 characters."),
        ({"do": "call_roll", "who": "x", "traits": "strenght"}, "no trait called “strenght”"),
        ({"do": "call_roll", "who": "x", "difficulty": "11"}, "Difficulty: at most 10."),
        (
            {"do": "wound", "target": "x", "type": "lethal", "levels": "two"},
            "Levels: a whole number is needed.",
        ),
        ({"do": "wound", "target": "x", "type": "lethal"}, "Choose the levels."),
        ({"do": "note", "text": "x", "key": "k" * 65}, "key is too long"),
    ],
)
@pytest.mark.slow
def test_bad_input_is_refused_with_its_cause(turn, fields, message):
    before = turn.fight
    assert message in words(turn.storyteller.post(turn.url("act/"), fields))
    assert turn.fight == before


@pytest.mark.parametrize("text", ["a\0b", "\\\0"])
def test_a_nul_inside_a_command_is_refused_and_the_fight_still_closes(turn, text):
    marcus = turn["Marcus"].id
    for command in (c.Note(text=text), c.Consequence(target=marcus, text=text)):
        assert "NUL" in words(turn.send(command))
    assert "NUL" in words(turn.send(c.Ready(by=marcus, deed=c.Act(by=marcus, description=text)), "Marcus"))
    turn.do(c.Consequence(target=marcus, text=r"Spelled \u0000, it is only text."))
    turn.do(c.Publish(close=True))


def base_of(game):
    return re.search(r'name="base" value="(\w+)"', game.get().content.decode())[1]


def test_the_storytellers_edit_outlives_changes_to_the_round_and_an_undo(turn):
    turn.do(c.StopRound())
    turn.post("draft/", round=1, base=base_of(turn), text="In my own words.")
    turn.do(c.Wound(target=turn["Jan"].id, type="lethal", levels=7))
    assert turn.draft() == "In my own words."
    assert "The round has changed since your edit" in turn.sees()
    turn.post("act/", do="publish", round=1, base=base_of(turn), text="In my last words.")
    assert "In my last words." in turn.sees("Livia")
    turn.back()
    assert turn.draft() == "In my last words."


def test_a_draft_that_was_not_edited_follows_the_round(turn):
    turn.do(c.StopRound())
    first = turn.draft()
    turn.post("draft/", round=1, base=base_of(turn), text=first)
    turn.do(c.Wound(target=turn["Jan"].id, type="lethal", levels=7))
    assert turn.draft() != first


def posts(game, format, round=1):
    url = reverse("transcript", args=[game.campaign.pk, game.encounter.pk])
    return game.phones["Livia"].get(url, {"format": format, "round": round}).context["actions"]


def test_an_action_copies_in_three_formats_with_markup_kept_as_text(turn):
    trick = "1. [b]*hi*[/b] <i>x</i> [a](b)"
    turn.attack("Marcus", "Jan", description=trick)
    turn.answer([1, 2, 2, 2, 2, 2, 7])
    assert posts(turn, "text")[-1].splitlines() == [
        "Marcus attacks Jan with a gladius.",
        f"“{trick}”",
        "Marcus rolls to hit: 0 successes. "
        "(Dexterity 3 + Melee 4 = 7 dice, difficulty 6; rolled 1 2 2 2 2 2 7)",
        "Marcus misses.",
    ]
    rendered = MarkdownIt().render(posts(turn, "markdown")[-1])
    assert "<em>1. [b]*hi*[/b] &lt;i&gt;x&lt;/i&gt; [a](b)</em>" in rendered
    assert re.findall(r"\[/?\w\]", posts(turn, "bbcode")[-1]) == ["[b]", "[/b]", "[i]", "[/i]"]


def test_a_correction_mends_an_old_round_and_leaves_its_posts_alone(turn):
    turn.do(c.Wound(target=turn["Marcus"].id, type="lethal", levels=3))
    turn.next_round("Marcus bleeds.")
    turn.order(Marcus=3)
    before = posts(turn, "text", 1), posts(turn, "text", 2)
    turn.edit("Marcus", track="L", reason="He had soaked two.", corrects=1)
    assert turn["Marcus"].track == "L"
    assert (posts(turn, "text", 1), posts(turn, "text", 2)[:-1]) == before
    chronicle = words(turn.phones["Livia"].get(reverse("chronicle", args=[turn.campaign.pk])))
    assert "Marcus bleeds. Correction to round 1: Marcus. He had soaked two." in chronicle


def test_a_waiting_attack_says_on_whom_and_since_when(turn):
    turn.clock = asked = 2_000_000
    turn.attack("Marcus", "Jan")
    turn.clock += 3 * 86400
    turn.do(c.Spend(by=turn["Livia"].id, on="strength"), "Livia")
    for who in (None, "Livia", "table"):
        assert "Waiting on Marcus" in turn.sees(who)
        assert f'data-since="{asked}"' in turn.get(who=who).content.decode()


def red_button(game, who=None):
    return re.search(r'<button[^>]*value="(\w+)"[^>]*data-primary', game.get(who=who).text)[1]


def test_a_fighter_with_no_dice_to_attack_with_passes_by_default(turn):
    assert red_button(turn) == red_button(turn, "Marcus") == "attack"
    turn.edit("Marcus", track="LLLLLL", traits={"dexterity": 2, "melee": 3})
    assert red_button(turn) == red_button(turn, "Marcus") == "pass"


@pytest.mark.parametrize(("melee", "splits"), [(1, True), (0, False)])
def test_a_standing_split_is_not_made_where_it_would_leave_no_dice(turn, melee, splits):
    turn.edit("Marcus", dodges="split", traits={"dexterity": 1, "melee": melee})
    assert bool(re.search(r'name="split" value="dodge"[^>]* checked', turn.get().text)) == splits
    assert red_button(turn) == "attack"


def test_a_player_is_named_first_among_those_awaited(game):
    game.start()
    assert "Waiting on you and Marcus" in game.sees("Livia")


def queries(game):
    counts = []
    game.do(c.Grant(target=game["Marcus"].id))
    attack = c.Attack(by=game["Marcus"].id, target=game["Jan"].id)
    for request in (
        lambda: game.do(attack),
        game.get,
        lambda: game.get(who="Livia"),
        lambda: game.get(who="table"),
    ):
        with CaptureQueriesContext(connection) as captured:
            request()
        counts.append(len(captured))
    game.answer(0)
    return counts


@pytest.mark.slow
def test_queries_are_constant_in_fighters_and_steps(turn):
    early = queries(turn)
    turn.post("join/", **turn.roster({"Legionary": 60}))
    for number in range(100):
        turn.do(c.Note(text=f"Step {number}"))
    assert queries(turn) == early
    assert max(early) <= 16


@pytest.mark.slow
def test_the_storytellers_log_keeps_the_whole_round_and_little_more(turn):
    for number in range(70):
        turn.do(c.Note(text=f"Note {number}."))
    turn.do(c.StopRound())
    assert "The fight begins." in turn.sees()
    assert "Note 0." in turn.sees()
    turn.next_round()
    assert "Note 69." in turn.sees()
    assert "Note 0." not in turn.sees()


def test_a_player_whose_character_is_not_in_the_fight_is_told_that_they_only_watch(game):
    game.start(Livia=0)
    assert "You are only watching" in game.sees("Livia")
    assert "only watching" not in game.sees("Marcus") + game.sees("table")
    assert 'href="character/"' in game.get(who="Livia").text
    assert game.get("character/", "Livia").status_code == 200
    game.post("join/", **game.roster({"Livia": 1}))
    assert "only watching" not in game.sees("Livia")
