"""Two fights that differ only in a secret give players and the table the very same responses."""

import re

import pytest
from django.db import transaction
from django.urls import reverse

from campaign.models import Character
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.visibility.view import project
from combat.screens.posts import FORMATS

# Random in every response, or from the server's clock: neither comes from the fight.
NOISE = re.compile(
    r'prompt\d{4}|data-screen="[^"]*"|(?<=csrfmiddlewaretoken" value=")\w+|(?<=CSRFToken": ")\w+'
)


class Witness:
    """Collects everything that can be had without being the Storyteller."""

    def __init__(self, game):
        self.game, self.seen = game, []

    def note(self, label, response):
        text = NOISE.sub("", response.content.decode())
        for fighter in self.game.fight.present:
            if not fighter.hidden:
                text = text.replace(fighter.id, f"id of {fighter.public_name}")
        self.seen.append((label, response.status_code, text))

    def look(self):
        game = self.game
        posts = reverse("transcript", args=[game.campaign.pk, game.encounter.pk])
        for who in (*game.phones, "table"):
            for path in ("", "screen/"):
                self.note(f"{who} {path}", game.get(path, who))
        for who in game.phones:
            for path in ("dialog/attack/", "dialog/act/"):
                self.note(f"{who} {path}", game.get(path, who))
            attack = c.Attack(by=game[who].id, target=game["Jan"].id)
            self.note(f"{who} forecast", game.post("forecast/", who, command=codec.dump(attack)))
        for url in (reverse("chronicle", args=[game.campaign.pk]), *(f"{posts}?format={f}" for f in FORMATS)):
            self.note(url, game.phones["Livia"].get(url))
        game.clock += 100

    def send(self, command, who):
        self.note(f"{who} posts", self.game.send(command, who))


def compare(game, play):
    """Plays both fights. The Storyteller must see a difference, or the comparison would prove nothing."""
    worlds = []
    for secret in (False, True):
        with transaction.atomic():
            game.clock, game.face, witness = 1_000_000, 6, Witness(game)
            play(witness, secret)
            witness.look()
            worlds.append((witness.seen, game.sees()))
            transaction.set_rollback(True)
    (plain, plain_storyteller), (hidden, hidden_storyteller) = worlds
    assert plain_storyteller != hidden_storyteller
    for one, other in zip(plain, hidden, strict=True):
        assert one == other


def begin(game, **roster):
    game.start(**roster)
    game.post("sketch/", change='{"shown": true}')


@pytest.fixture(params=["game", pytest.param("forum", marks=pytest.mark.slow)])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("score", [9, 6, 2], ids=["first", "second", "last"])
@pytest.mark.slow
def test_a_hidden_foes_slot_leaves_no_name_id_gap_count_or_lost_highlight(either, score):
    game = either

    def play(witness, secret):
        begin(game, Legionary=int(secret), hidden=["Legionary"])
        witness.look()
        game.order(Marcus=7, Livia=5, Jan=4, Legionary=score)
        for name in ("Marcus", "Livia", "Jan", None):
            witness.look()
            if game.queue[:1] == ["Legionary"]:
                lurker = game["Legionary"].id
                game.do(c.Drop(by=lurker, item=game["Legionary"].weapon))
                game.post("sketch/", change=f'{{"token": "{lurker}", "to": [9, 9]}}')
                game.do(c.Act(by=lurker, description="He creeps closer.", traits=["dexterity"]))
            witness.look()
            if name:
                game.passes(name)
        game.next_round(game.draft())

    compare(game, play)


def test_a_player_may_spend_blood_on_a_turn_that_only_seems_to_have_come(forum):
    def play(witness, secret):
        begin(forum, Legionary=int(secret), hidden=["Legionary"])
        forum.order(Marcus=5, Legionary=10)
        witness.send(c.Spend(by=forum["Marcus"].id, on="strength"), "Marcus")
        assert forum["Marcus"].blood == 13

    compare(forum, play)


def test_a_players_tap_behind_a_hidden_foe_is_an_ordinary_turn(either):
    game = either

    def play(witness, secret):
        begin(game, Legionary=int(secret), hidden=["Legionary"])
        game.order(Marcus=7, Livia=5, Jan=4, Legionary=10)
        witness.send(c.Spend(by=game["Marcus"].id, on="strength"), "Marcus")
        witness.send(c.Attack(by=game["Marcus"].id, target=game["Jan"].id), "Marcus")
        witness.look()
        witness.send(c.Answer(prompt=game.prompt.id, dice=0), "Marcus")
        assert game.queue[0] == ("Legionary" if secret else "Livia")
        assert "Overruled: Blood" not in game.sees()

    compare(game, play)


def test_a_hidden_fighter_cannot_be_found_by_naming_him(game):
    game.start(Legionary=1, hidden=["Legionary"])
    game.order(Marcus=3)
    targets = (game["Legionary"].id, "nobody")
    guessed, invented = (game.send(c.Attack(by=game["Marcus"].id, target=t), "Marcus") for t in targets)
    assert (guessed.status_code, guessed.content) == (422, invented.content)


def test_an_npcs_true_name_traits_and_blood_are_never_sent(either):
    game = either

    def play(witness, secret):
        traits = (
            {"melee": 3, "strength": 5, "wits": 4, "fortitude": 2, "dominate": 5} if secret else {"melee": 5}
        )
        sheet = {"traits": traits, "generation": 6 if secret else 13, "shown_name": "The Stranger"}
        Character.objects.filter(name="Jan").update(**sheet, notes="An elder" * secret)
        begin(game)
        game.edit("Jan", rolls_automatically=False)
        game.order(Jan=10, Marcus=1)
        game.do(c.Spend(by=game["Jan"].id, on="dexterity" if secret else "stamina"))
        game.attack("Jan", "Marcus")
        for answer in ({"dice": 2}, {"choice": "none"}, {"dice": 2}):
            witness.look()
            game.answer(**answer)
        witness.look()
        game.answer(1, who="Marcus")
        game.do(c.StopRound())
        game.next_round(game.draft())
        assert not any(re.search(r"\bJan\b", text) for _, _, text in witness.seen)

    compare(game, play)


def test_a_vampire_who_passes_as_mortal_looks_like_one_to_the_end(game):
    def play(witness, secret):
        nature = (
            {"kind": "vampire", "traits": {"celerity": 2}} if secret else {"kind": "mortal", "traits": {}}
        )
        Character.objects.filter(name="Jan").update(**nature, passes_as_mortal=secret)
        begin(game)
        if secret:
            game.do(c.Spend(by=game["Jan"].id, on="celerity"))
        game.order(Marcus=3, Livia=2, Jan=1)
        witness.look()
        game.do(c.Wound(target=game["Jan"].id, type="lethal", levels=8))
        witness.look()
        assert game["Jan"].worst == ("torpor" if secret else "dead")
        game.next_round("The stranger falls.")

    compare(game, play)


def test_an_npcs_health_is_only_a_word(either):
    game = either

    def play(witness, secret):
        begin(game)
        game.edit("Jan", rolls_automatically=False)
        game.order(Marcus=9)
        game.attack("Marcus", "Jan", who="Marcus")
        for dice in (1, 3, 0 if secret else 2):
            game.answer(dice)
        assert game["Jan"].track == ("LLL" if secret else "L")
        assert "Jan hurt" in game.sees("Livia")

    compare(game, play)


def test_a_private_roll_is_changed_before_anyone_sees_it(game):
    def play(witness, secret):
        begin(game)
        game.do(c.Set(private=True))
        game.order(Jan=2)
        game.face = 10 if secret else 2
        game.attack("Jan", "Livia")
        assert game.prompt.draft.successes == (5 if secret else 0)
        witness.look()
        game.answer(1)

    compare(game, play)


def test_a_private_called_roll_and_a_private_note_are_never_sent(game):
    def play(witness, secret):
        begin(game)
        if secret:
            game.do(c.CallRoll(who=[game["Marcus"].id], traits=["perception"], private=True))
            game.do(c.Note(text="Jan is lying.", private=True))

    compare(game, play)


@pytest.mark.parametrize("whole_fight", [False, True], ids=["one attack", "the whole fight"])
@pytest.mark.parametrize(
    ("weapon", "aim"), [("Stake", "stake"), ("Gladius", "decapitate"), ("Gladius", None)]
)
@pytest.mark.slow
def test_a_held_wound_staking_or_death_shows_by_no_route(game, whole_fight, weapon, aim):
    def play(witness, secret):
        begin(game)
        game.edit("Jan", dodges="split")
        game.do(c.Set(hold=whole_fight))
        game.order(Marcus=3, Livia=2, Jan=1)
        game.attack("Marcus", "Jan", weapon=weapon, aim=aim, hold=not whole_fight, defense="none")
        witness.send(c.Answer(prompt=game.prompt.id, dice=5), "Marcus")
        witness.look()
        # Marcus rolls his own damage. Only the soak differs.
        game.faces = [2 if secret else 10] * 2
        witness.send(c.Answer(prompt=game.prompt.id, dice=3 if aim else 7), "Marcus")
        game.faces = []
        assert bool(game["Jan"].down) == secret
        witness.look()
        # He goes through the motions: he is attacked, he dodges, and his turn comes.
        witness.send(c.Attack(by=game["Livia"].id, target=game["Jan"].id), "Livia")
        roll = next(prompt for prompt in game.fight.prompts if prompt.kind == "to_hit")
        witness.send(c.Answer(prompt=roll.id, dice=1), "Livia")
        witness.look()
        # She rolls damage though he may have dodged, and it counts only if he has not.
        roll = next(prompt for prompt in game.fight.prompts if prompt.kind == "damage")
        witness.send(c.Answer(prompt=roll.id, dice=0), "Livia")
        game.passes("Jan")

    compare(game, play)


def test_a_player_does_not_see_their_own_held_wound(either):
    game = either

    def play(witness, secret):
        begin(game)
        game.order(Marcus=9, Livia=2)
        game.do(c.Wound(target=game["Marcus"].id, type="aggravated", levels=8 if secret else 0, hold=True))
        witness.look()
        witness.send(c.Spend(by=game["Marcus"].id, on="heal"), "Marcus")
        witness.send(c.Spend(by=game["Marcus"].id, on="stamina"), "Marcus")
        witness.send(c.Attack(by=game["Marcus"].id, target=game["Jan"].id), "Marcus")
        witness.look()
        seen = project(game.fight, game["Marcus"].id).prompts[0]
        witness.send(c.Answer(prompt=seen.id, dice=seen.pool.size + 1), "Marcus")
        witness.send(c.Answer(prompt=seen.id, dice=[2] * seen.pool.size), "Marcus")
        assert not game.fight.action

    compare(game, play)


def test_the_synopsis_lets_a_held_result_out(game):
    game.start()
    game.do(c.Wound(target=game["Marcus"].id, type="lethal", levels=2, hold=True))
    assert "2 levels" not in game.sees("Marcus")
    game.next_round("Marcus bleeds.")
    assert "Marcus takes 2 levels of lethal damage" in game.sees("Marcus")
    game.back()
    assert "2 levels" not in game.sees("Marcus")


def test_a_held_result_that_was_undone_is_never_let_out(game):
    def play(witness, secret):
        begin(game)
        if secret:
            game.do(c.Wound(target=game["Marcus"].id, type="lethal", levels=2, hold=True))
            game.back()
        game.next_round("Nothing stirs.")

    compare(game, play)


def test_secret_steps_do_not_push_the_players_log_along(game):
    def play(witness, secret):
        begin(game)
        game.order(Marcus=3)
        witness.look()
        for number in range(60 * secret):
            game.do(c.Note(text=f"Plot {number}", private=True))

    compare(game, play)
