"""Every command, played in two worlds that differ only in a secret. The players must see the same in both."""

import re
from collections.abc import Callable
from typing import NamedTuple, get_args

import msgspec
import pytest
from msgspec.structs import replace

from combat.engine.basics import TEXT_LENGTH
from combat.engine.errors import Refused
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.rules.pools import ACTION_ROLLS
from combat.engine.visibility import disguise, held, held_dice, view
from tests.engine.builder import fighter
from tests.engine.every_command import examples
from tests.powers.bouts import Duel

PLAYERS = ("Marcus", "Livia")
EVERYONE = {
    "generation": 9, "blood": 5, "strength": 4, "courage": 3, "celerity": 1, "brawl": 3, "melee": 3,
    "athletics": 3, "weapon": "Knife", "carried": ["Stake", "Net", "Pilum"],
}  # fmt: skip


def person(who, **given):
    name = given.pop("name", who)
    player = {"player": True, "side": "coterie"} if who in PLAYERS else {}
    return replace(fighter(who, **EVERYONE | player | given), name=name)


class Secret(NamedTuple):
    # Jan's sheet in each world.
    sheets: tuple[dict, dict] = ({}, {})
    # What the Storyteller does first, in the world with this number.
    prelude: Callable[[int], list] = lambda _: []
    # The synopsis lets it out.
    held: bool = False


def held_wound(who, levels):
    return Secret(
        prelude=lambda world: [c.Wound(target=who, type="lethal", levels=levels * world, hold=True)],
        held=True,
    )


SECRETS = {
    "a true name": Secret(tuple({"name": name, "shown_name": "The Stranger"} for name in ("Nero", "Otho"))),
    "a hidden foe's name": Secret(tuple({"name": name, "hidden": True} for name in ("Nero", "Otho"))),
    "a vampire passing as mortal": Secret(({"kind": "mortal"}, {"passes_as_mortal": True})),
    "an NPC's sheet": Secret(({}, {"generation": 6, "blood": 9, "willpower": 9, "wits": 5, "dominate": 5})),
    "an NPC's held fall": held_wound("Jan", 7),
    "a player's held wound": held_wound("Marcus", 4),
}
CASTS = [("Marcus", "Jan"), ("Jan", "Marcus"), ("Livia", "Marcus")]


class World(Duel):
    """Keeps all that the players and the table could see, at each moment."""

    def __init__(self, *people):
        self.whole_log, self.seen = [], []
        super().__init__(*people)

    def do(self, command):
        super().do(command)
        self.whole_log += self.log
        return self

    def look(self):
        views = [codec.dump(view.project(self.fight, viewer)) for viewer in (*PLAYERS, None)]
        said = [line for entry in self.whole_log if (line := view.said(entry, self.fight.told))]
        self.seen.append(([re.sub(r'"id":"p\d+"', "", each) for each in views], said))

    def play(self, commands):
        for command in commands[:-1]:
            self.do(command)
            if not isinstance(commands[-1], c.AtPrompt):
                self.answer_all()
        self.do(commands[-1]).answer_all()
        self.look()

    def answer_all(self):
        """Everyone dodges. Players look before they answer, and roll the pool that they know of."""
        while prompt := next(filter(_holds_up_play, self.fight.prompts), None):
            theirs = prompt.who in PLAYERS and not prompt.private
            pool = held_dice.shown_pool(self.fight, prompt) if theirs else prompt.pool
            wanted = {"to_hit": 5, "damage": 3}.get(prompt.kind, 1)
            if prompt.who == "Jan" and held.covers(self.fight, self["Jan"]) and prompt.kind in ACTION_ROLLS:
                # The fallen go through the motions, and fail as anyone might.
                wanted = 0
            answer = c.Answer(prompt=prompt.id, dice=pool and min(wanted, pool.size), choice="dodge")
            if theirs:
                self.look()
                answer = held_dice.fitted(self.fight, prompt, answer)
            self.do(answer)


def _holds_up_play(prompt):
    return prompt.in_action or (prompt.pool and prompt.kind != "initiative")


def played(secret, world, by, target, number):
    """All that the players saw, or None if the Storyteller was refused."""
    people = {who: person(who) for who in PLAYERS} | {"Jan": person("Jan", **secret.sheets[world])}
    words = f"Beware of {people['Jan'].name}"
    game = World(people.pop(by), *people.values())
    for command in secret.prelude(world):
        game.do(command)
    try:
        game.play(examples(by, target, words)[number])
    except Refused:
        return None
    return game.seen


SAMPLES = examples("Marcus", "Jan", "")
each_example = pytest.mark.parametrize(
    "number", range(len(SAMPLES)), ids=[type(commands[-1]).__name__ for commands in SAMPLES]
)


def test_every_command_has_an_example():
    assert {type(commands[-1]) for commands in SAMPLES} == set(get_args(c.Command))


@each_example
def test_a_command_tells_no_secret(number):
    told = any(isinstance(command, c.Publish) for command in SAMPLES[number])
    compared = set()
    for name, secret in SECRETS.items():
        for by, target in () if secret.held and told else CASTS:
            one, other = (played(secret, world, by, target, number) for world in (0, 1))
            if one and other:
                assert one == other, f"{name}, with {by} acting on {target}"
                compared.add(name)
    assert len(compared) >= 4, "The example is refused too often to prove anything."


@each_example
def test_what_a_hidden_foe_does_shows_neither_his_name_nor_his_id(number):
    seen = [played(SECRETS["a hidden foe's name"], 0, by, target, number) for by, target in CASTS]
    assert any(seen)
    assert not re.search("Nero|Jan", str(seen))


def test_every_field_of_typed_words_is_masked():
    """A new field of text must be named in `disguise.TYPED`."""
    typed = {
        field.name
        for kind in get_args(c.Command)
        for field in msgspec.inspect.type_info(kind).fields
        if isinstance(field.type, msgspec.inspect.StrType) and (field.type.max_length or 0) >= TEXT_LENGTH
    }
    assert {"description", "text", "reason"} <= typed <= set(disguise.TYPED)


def test_a_field_of_a_players_own_fighter_is_secret_until_the_view_names_it():
    game = World(person("Marcus", drained=2, stamp="v2", tallies={"Jan Stare": 2}))
    game["Marcus"].turn.felled = True
    own = view.project(game.fight, "Marcus").fighters["Marcus"]
    assert (own.drained, own.stamp, own.tallies, own.turn.felled) == (0, "", {}, False)
    assert (own.blood, own.carried, own.dots("melee")) == (5, ["Stake", "Net", "Pilum"], 3)


def test_a_held_hit_does_not_show_in_a_spearmans_initiative():
    def world(hits):
        game = World(person("Jan"), person("Marcus", weapon="Spear"))
        game.do(c.Attack(by="Jan", target="Marcus", hold=True, defense="none"))
        game.answer("to_hit", hits).answer_all()
        known = view.project(game.fight, "Marcus").fighters["Marcus"]
        return game.do(c.StopRound()).do(c.Publish())["Marcus"].lost_reach, known.lost_reach

    assert (world(0), world(1)) == ((False, False), (True, False))


def test_a_players_held_wound_costs_them_nothing_until_it_lands():
    def world(levels):
        game = World(person("Marcus"), person("Jan"))
        game.do(c.Wound(target="Marcus", type="lethal", levels=levels, hold=True))
        game.do(c.Attack(by="Marcus", target="Jan", defense="none")).answer_all()
        game.look()
        return game.seen, game["Jan"].track

    (whole, wounds), (crippled, as_many) = world(0), world(6)
    assert (whole, wounds, as_many) == (crippled, "LL", "LL")
