import json
import random
from contextlib import suppress

import msgspec
import pytest
from msgspec.structs import replace

from combat.engine.apply import start
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.engine.model.items import Item
from combat.fightfile import dumps, export, read, replay
from tests.engine.builder import FORUM, GM, Bout, fighter, marcus, seeded_table
from tests.engine.random_play import random_command, random_fight
from tests.seeds import seeds


class Recorded(Bout):
    """Played as on the pages, keeping every command."""

    def __init__(self, *fighters, first=None, rules=GM):
        super().__init__(rules, *fighters)
        self.first = self.fight = first or self.fight
        self.commands = []

    def do(self, command):
        self.commands += [move.applied.command for move in self.run(command)]
        return self

    def exported(self):
        """The file, once it is shown to replay to the same fight."""
        file = export("A test", self.first, self.commands, self.fight)
        again = read(dumps(file).encode())
        steps = list(replay(again))
        assert [step.refused for step in steps if step.refused] == []
        assert essence(steps[-1].fight if steps else again.first) == essence(self.fight)
        return file

    def steps(self):
        return [{k: v for k, v in step.items() if k != "expect"} for step in self.exported()["steps"]]


def essence(fight):
    """The whole state by name, less what only the pages use: ids, clocks and readied intentions."""
    fighters = {
        who: replace(each, stamp="", traits={name: dots for name, dots in each.traits.items() if dots})
        for who, each in fight.fighters.items()
    }
    prompts = [replace(prompt, id="", action="", since=0, private=False) for prompt in fight.prompts]
    actions = [replace(each, id="", part_of="", wanted_defense=None) for each in fight.actions]
    bare = replace(fight, fighters=fighters, prompts=prompts, actions=actions, readied={}, lapsed={})
    bare.set_up(items={})
    bare.interrupted = False
    text = msgspec.json.encode(bare).decode()
    for who, each in fighters.items():
        text = text.replace(json.dumps(who), json.dumps(each.name))
    state = json.loads(text)
    state["prompts"] = sorted(json.dumps(prompt, sort_keys=True) for prompt in state.get("prompts", []))
    return state, list(state.get("fighters", ()))


def duel(**jan):
    bout = Recorded(marcus(player=True), fighter("Jan", **jan))
    return bout.answer("initiative", 3, "Marcus").answer("initiative", 1, "Jan")


@pytest.mark.parametrize("rules", [GM, FORUM])
@pytest.mark.parametrize("seed", seeds(40, quick=10))
def test_a_random_fight_replays_from_its_file_to_the_same_state(rules, seed):
    rng = random.Random(seed)
    bout = Recorded(first=random_fight(rules, rng))
    for number in range(1, 151):
        with suppress(Refused):
            bout.do(random_command(bout.fight, rng))
        if number % 50 == 0:
            assert "note" not in bout.exported()


def test_an_uninterrupted_round_reads_as_if_written_by_hand():
    bout = duel(melee=2).do(c.Attack(by="Marcus", target="Jan")).answer("to_hit", "4 5 6 7 8 0 2")
    bout.answer("defend", choice="dodge").answer("dodge", 1).answer("damage", 3).answer("soak", 1)
    bout.do(c.Publish(text="Jan bleeds.", round=1))
    rolls = {"to_hit": [4, 5, 6, 7, 8, 10, 2], "dodge": 1, "damage": 3, "soak": 1}
    assert bout.steps() == [
        {"do": "initiative", "rolls": {"Marcus": 3, "Jan": 1}},
        {"do": "attack", "by": "Marcus", "target": "Jan", "defense": "dodge", "rolls": rolls},
        {"do": "end_round", "text": "Jan bleeds."},
    ]
    assert bout.exported()["combatants"][1] == {"name": "Jan", "traits": {"melee": 2}}


def test_the_last_step_expects_how_the_fight_stood():
    file = duel().do(c.Wound(target="Jan", type="lethal", levels=2)).exported()
    assert file["steps"][-1]["expect"]["combatants"]["Jan"]["track"] == "LL"


def test_a_half_resolved_attack_is_left_open():
    bout = duel().do(c.Attack(by="Marcus", target="Jan")).answer("to_hit", 2)
    attack = {"do": "attack", "by": "Marcus", "target": "Jan", "open": True, "rolls": {"to_hit": 2}}
    assert bout.steps()[-1] == attack


def test_an_interrupted_attack_goes_on_in_an_answer_step():
    bout = duel(dodges="never").do(c.Attack(by="Marcus", target="Jan")).answer("to_hit", 2)
    bout.do(c.Adjust(prompt=bout.prompt("damage").id, dice=2)).answer("damage", 2).answer("soak", 0)
    assert bout.steps()[-2:] == [
        {"do": "adjust", "by": "Marcus", "roll": "damage", "dice": 2},
        {"do": "answer", "by": "Marcus", "roll": "damage", "dice": 2, "rolls": {"soak": 0}},
    ]


def test_two_like_prompts_answered_out_of_order_are_told_apart():
    bout = duel().do(c.Hazard(target="Jan", type="lethal", levels=1))
    bout.do(c.Hazard(target="Jan", type="lethal", levels=4))
    bout.do(c.Note(text="A pause.")).do(c.Answer(prompt=bout.fight.prompts[1].id, dice=1))
    assert bout.steps()[-1] == {"do": "answer", "by": "Jan", "roll": "soak", "nth": 2, "dice": 1}


def test_a_renamed_fighter_goes_by_the_new_name():
    bout = duel().do(c.TakeEdits(sheets=[replace(marcus(), name="Aurelius")])).do(c.Pass(by="Marcus"))
    *_, refit, passed = bout.steps()
    assert (refit["sheets"][0]["was"], passed["by"]) == ("Marcus", "Aurelius")


def test_only_the_items_that_differ_from_the_starter_table_are_written():
    keen = Item("Gladius", dice=4, metal=True)
    first = Bout(GM, marcus(), items=[keen]).fight
    assert Recorded(first=first).exported()["items"] == [{"name": "Gladius", "dice": 4, "metal": True}]


def test_a_table_without_fists_is_written_whole():
    first = start(
        GM, [fighter("Ann"), fighter("Jan")], [Item("Whip", dice=1)], env=seeded_table(), informal=True
    )
    bout = Recorded(first=first)
    bout.do(c.Attack(by="Ann", target="Jan", weapon="Bare hands", force=True))
    file = bout.exported()
    assert (file["starter_items"], file["informal"], len(file["items"])) == (False, True, 1)


def test_a_combatant_may_be_called_note():
    bout = Recorded(fighter("note"), fighter("Note")).do(c.RollInitiative(rolls={"note": 0, "Note": 2}))
    assert bout.steps() == [{"do": "initiative", "rolls": {"note": 0, "Note": 2}}]


def test_a_fight_that_todays_rules_would_refuse_is_still_written_and_says_so():
    bout = duel()
    last = replace(bout.fight, round=2)
    file = export("Old", bout.first, [*bout.commands, c.Pass(by="Jan")], last)
    assert "rules have changed" in file["note"]
    assert list(replay(read(dumps(file).encode())))[-1].refused == "It is not Jan's turn."


def test_a_weapon_made_innate_in_mid_fight_is_still_the_default_in_the_replay():
    bout = Recorded(first=Bout(GM, fighter("Ann"), fighter("Jan"), items=[Item("Club", dice=3)]).fight)
    bout.do(c.TakeEdits(items=[Item("Club", dice=3, innate="everyone")]))
    assert bout.do(c.Attack(by="Ann", target="Jan", force=True)).fight.action.weapon.name == "Club"
    assert bout.exported()["starter_items"] is False
