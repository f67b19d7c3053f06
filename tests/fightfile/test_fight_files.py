import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from combat.engine.apply import apply
from combat.engine.errors import Refused
from combat.fightfile import Unreadable, export, parse, reading, replay, steps
from combat.fightfile.report import report
from sictransit.commands.replay import main
from tests.engine.builder import GM, Bout
from tests.engine.random_play import random_command, random_fight

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "examples" / "fights").glob("*.json"))
ORDER = {"do": "initiative", "rolls": {"Marcus": 2, "Jan": 1}}


def fight(*steps, marcus=None, jan=None, **top):
    first = {"name": "Marcus", "weapon": "Gladius", "traits": {"melee": 3}} | (marcus or {})
    combatants = [first, {"name": "Jan"} | (jan or {})]
    return {"format": 1, "rules": "gloria-mundi", "combatants": combatants, "steps": list(steps)} | top


def blow(rolls=None, **fields):
    return {"do": "attack", "by": "Marcus", "target": "Jan", "rolls": rolls or {"to_hit": 0}} | fields


def played(file):
    return [report(step) for step in replay(parse(file))]


def check(file):
    """Each step against its `expect`, which names only what matters."""
    for number, (step, got) in enumerate(zip(file["steps"], played(file), strict=True), 1):
        expect, at = step.get("expect", {}), f"step {number}"
        assert bool(got["refused"]) == expect.get("refused", False), (at, got["refused"])
        assert all(got[key] == expect[key] for key in ("round", "queue") if key in expect), (at, got)
        for wanted in expect.get("rolls", []):
            assert wanted in [{key: roll.get(key) for key in wanted} for roll in got["rolls"]], at
        assert not {roll["roll"] for roll in got["rolls"] if roll["pool"]} & set(
            expect.get("no_rolls", [])
        ), at
        for name, facts in expect.get("combatants", {}).items():
            for key, value in facts.items():
                tidy = sorted if key == "conditions" else lambda same: same
                found = got["combatants"][name][key]
                found = {trait: found.get(trait, 0) for trait in value} if key == "traits" else found
                assert tidy(found) == tidy(value), (at, name, key)
        assert got["seen"] == expect.get("seen", got["seen"]), at
        assert not any(word in line for word in expect.get("never_public", []) for line in got["public"]), at


@pytest.fixture
def run(tmp_path, capsys):
    def command(file, *flags):
        path = tmp_path / "fight.json"
        path.write_bytes(file if isinstance(file, bytes) else json.dumps(file).encode())
        return main([str(path), *flags]), *capsys.readouterr()

    return command


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_comes_out_as_it_expects(path):
    check(json.loads(path.read_text(encoding="utf-8")))


def test_the_examples_are_all_there_and_a_wrong_expectation_fails():
    assert len(EXAMPLES) >= 25
    with pytest.raises(AssertionError):
        check(fight(ORDER | {"expect": {"queue": ["Jan", "Marcus"]}}))


@pytest.mark.parametrize("name", ["fight-files.md", "v20.md"])
def test_the_manuals_examples_come_out_as_they_expect(name):
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    blocks = [json.loads(block.split("```")[0]) for block in page.split("```json")[1:]]
    files = [block for block in blocks if "rules" in block]
    assert files
    for file in files:
        check(file)


def test_the_manual_names_every_key_step_and_roll_that_a_file_can_have():
    page = (ROOT / "docs" / "fight-files.md").read_text(encoding="utf-8")
    fields = {name for kind in steps.COMMANDS.values() for name in kind.__struct_fields__}
    known = {*reading.FIELDS, *steps.COMMANDS, *steps.ROLLS, *fields - {*steps.NOT_IN_FILES}}
    assert {name for name in known if f"`{name}`" not in page and f'"{name}"' not in page} == set()


def test_the_command_needs_neither_django_nor_a_database():
    script = (
        "import sys; from sictransit.cli import main; sys.exit(main(sys.argv[1:]) or 'django' in sys.modules)"
    )
    command = [sys.executable, "-c", script, "replay", "examples/fights/forum-clarissa.json"]
    told = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert "Dexterity 3 + Brawl 3 = 6 dice, difficulty 6; rolled 4 5 6 7 8 9" in told


def test_a_refused_step_changes_nothing_and_the_replay_goes_on(run):
    short = blow({"to_hit": 2, "dodge": 0, "damage": [6]}, defense="dodge", willpower=True)
    status, out, _ = run(fight(ORDER, short, blow()), "--json")
    before, refused, after = json.loads(out)["steps"]
    assert (status, refused["refused"]) == (0, "Marcus's damage roll: That is 1 face for 7 dice.")
    assert (refused["queue"], refused["combatants"], refused["rolls"]) == (
        before["queue"],
        before["combatants"],
        [],
    )
    assert (after["refused"], after["queue"]) == (None, ["Jan"])


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([{"do": "initiative", "rolls": {"Marcus": 1}}], "Jan: The dice are missing."),
        ([ORDER, blow({"to_hit": 1})], "Marcus's damage roll is missing (Strength 2 + Gladius 3 = 5 dice)."),
        ([ORDER, blow({"to_hit": 6})], "Marcus's to_hit roll: 5 dice cannot give 6 successes."),
        (
            [ORDER, blow({"to_hit": 1}, unseen=True, defense="dodge")],
            "Jan cannot dodge: the attack is unseen.",
        ),
        ([blow()], "Initiative is not rolled yet."),
        ([ORDER, blow(weapon="Lorica Hamata")], "Lorica Hamata is not a weapon."),
    ],
)
def test_a_refusal_says_why(steps, cause):
    assert played(fight(*steps))[-1]["refused"] == cause


def test_a_forbidden_defense_does_not_matter_if_the_attack_missed():
    assert played(fight(ORDER, blow(unseen=True, defense="dodge")))[-1]["refused"] is None


def test_a_roll_that_the_rules_do_not_come_to_is_ignored():
    last = played(fight(ORDER, blow({"to_hit": 1, "dodge": 99, "damage": 0, "soak": [1], "ride": None})))[-1]
    assert [roll["roll"] for roll in last["rolls"]] == ["to_hit", "damage"]


@pytest.mark.parametrize("rolls", [{}, {"Jan": []}, {"Jan": 0}])
def test_an_empty_initiative_pool_needs_no_roll(rolls):
    step = {"do": "initiative", "rolls": {"Marcus": 1} | rolls}
    assert played(fight(step, jan={"track": "LLLL"}))[0]["queue"] == ["Marcus", "Jan"]


def test_a_missing_burn_refuses_the_end_of_the_round():
    last = played(fight({"do": "end_round"}, jan={"conditions": ["burning"]}))[0]
    assert (last["round"], last["refused"]) == (1, "Jan's burn roll is missing (fire 1 = 1 die).")


@pytest.mark.parametrize(
    "condition",
    [
        "mounted",
        "netted",
        "burning",
        "grappled",
        "blinded",
        "maimed",
        "armor_open",
        "staked",
        "owes_action",
        "incapacitated",
        "torpor",
        "dead",
    ],
)
def test_every_condition_of_the_report_can_be_started_with(condition):
    last = played(fight({"do": "note", "text": "Dusk."}, jan={"conditions": [condition]}))[0]
    assert last["combatants"]["Jan"]["conditions"] == [condition]


def test_a_combatant_may_carry_a_sheets_own_figures():
    sheet = {
        "blood_pool": 60,
        "blood_per_round": 12,
        "trait_maximum": 10,
        "willpower_rating": 8,
        "pronoun": "he",
    }
    extras = {"specialties": {"Melee": "Gladius"}, "carried": ["stake"], "generation": 3}
    spend = {"do": "spend", "by": "Marcus", "on": "strength", "points": 9}
    last = played(fight(spend, marcus=sheet | extras))[0]["combatants"]["Marcus"]
    assert (last["blood"], last["willpower"]) == (51, 8)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding_and_line_end_gives_the_same_fight(run, encoding):
    file = fight(ORDER, blow(), title="Café")
    text = json.dumps(file, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert run(text.encode(encoding)) == run(file)


def test_letter_case_nulls_and_notes_make_no_difference():
    aside = {"note": "Aside", "expect": {"anything": [1]}}
    rolls = {"to_hit": 1, "damage": 2, "soak": 0}
    clean = fight(ORDER, blow(rolls), jan={"armor": "Leather / Hide"})
    loose = fight(
        {"do": "Initiative", "rolls": {"marcus": 2, "JAN": 1} | aside},
        blow(rolls | aside, weapon=None, aim=None, **aside),
        marcus={"weapon": "GLADIUS", "traits": {"Melee": 3} | aside, "kind": "Vampire"} | aside,
        jan={"weapon": None, "armor": "leather", "track": ""},
        options=aside,
        rules="Gloria Mundi",
        **aside,
    )
    assert played(loose) == played(clean)


def test_users_text_cannot_steer_the_terminal(run):
    _, out, _ = run(fight({"do": "note", "text": "\x1b[2J\nDusk"}))
    assert "\\x1b[2J\\nDusk" in out


UNREADABLE = [
    (b"", "empty"),
    (b'{"rules": "forum",\n "steps": [}', "line 2, column 12: this is not JSON"),
    (b"\x81\x8d\x8f\x90", "not JSON"),
    (b"// Round one\n{}", "no comments"),
    (b"```json\n{}\n```", "remove the ```"),
    (b'{"rules": "forum", "steps": [', "cut short"),
    (fight(blow(weapon="Katana")), "The nearest is"),
    (b"[]", "expected an object"),
    (b"[" * 100_000, "nested too deeply"),
    (b" " * 5_000_001, "over 5 MB"),
    (b'{"format": ' + b"9" * 5000 + b"}", "too long"),
    (b'{"rules": "forum", "rules": "forum"}', '"rules" stands twice'),
    (fight(format=2), "reads only the number 1"),
    (fight(rules="gloria"), 'Did you mean "gloria-mundi"?'),
    (fight(options={"vampires_halve_bashing": "no"}), "true or false"),
    (fight(options={"initiative_every_round": False}), 'Did you mean "initiative_each_round"?'),
    (fight(combatants=[{"name": f"N{n}"} for n in range(201)]), "at most 200"),
    (fight(jan={"name": "Marcus"}), "two combatants"),
    (fight(jan={"name": "\ud800"}), "broken character"),
    (fight(jan={"name": 7}), '"name" must be text'),
    (fight(jan={"weapon": "Gladus"}), 'combatant 2 (Jan): unknown weapon "Gladus". Did you mean "Gladius"?'),
    (fight(jan={"armor": "Gladius"}), "cannot serve as armor"),
    (fight(jan={"traits": {"strenght": 3}}), 'unknown trait "strenght". Did you mean "strength"?'),
    (fight(jan={"traits": {"strength": 101}}), '"strength" must be a whole number from 0 to 15, not 101'),
    (fight(jan={"traits": {"strength": True}}), "not true"),
    (fight(jan={"blood": 11}), "the pool holds 10"),
    (fight(jan={"track": "LLLLLLLL"}), "there are only 7 boxes"),
    (fight(jan={"conditions": "netted"}), "expected a list"),
    (fight(blow({"to_hit": [11]})), "step 1 (attack), rolls, to_hit: a d10 has no face 11"),
    (fight(blow({"to_hit": [6] * 101})), "at most 100 dice"),
    (fight(blow({"to_hit": -1})), "a roll is"),
    (fight(blow({"to_hit": float("nan")})), "a roll is"),
    (fight(blow(weapon="Pilium")), 'Did you mean "Pilum"?'),
    (fight(blow(target="Jann\n")), 'Did you mean "Jan"?'),
    (fight(blow(defence="dodge")), 'Did you mean "defense"?'),
    (fight({"do": "atack"}), 'Did you mean "attack"?'),
    (fight({"do": "pass"}), '"by" is missing'),
    (fight({"do": "initiative", "rest": "all"}), 'unknown field "rest"'),
]


@pytest.mark.parametrize(("file", "cause"), UNREADABLE, ids=[cause for _, cause in UNREADABLE])
def test_a_file_that_cannot_be_read_gets_one_line_and_exit_2(run, file, cause):
    status, out, err = run(file, "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_file_that_is_not_there_gets_one_line_and_exit_2(tmp_path, capsys):
    assert main([str(tmp_path / "lost.json")]) == 2
    assert "lost.json: cannot be opened" in capsys.readouterr().err


ODD = [None, True, -1, 0, 11, 10**30, 1.5, "", "\x00", "\ud800", "x" * 999, [], [[]], [None], {}, {"a": {}}]


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list) and key != "expect":
            yield from places(value[key])


@pytest.mark.parametrize("seed", range(4))
def test_any_value_in_any_place_is_read_or_reported_and_never_crashes(seed):
    rng, table = random.Random(seed), Bout(GM).table
    first = last = random_fight(GM, rng)
    commands, outcomes = [], set()
    while len(commands) < 30 and last.phase != "over":
        try:
            last, _, command = apply(last, random_command(last, rng), table)
        except Refused:
            continue
        commands.append(command)
    file = export("Odd", first, commands, last)
    for holder, key in rng.choices(list(places(file)), k=100):
        sound, holder[key] = holder[key], rng.choice(ODD)
        try:
            outcomes.add(type(json.dumps(played(file))))
        except Unreadable:
            outcomes.add(Unreadable)
        holder[key] = sound
    assert outcomes == {str, Unreadable}


def test_the_report_gives_the_players_side_of_each_step():
    hit = blow({"to_hit": 2, "damage": 2, "soak": 0}, hold=True)
    hide = {"do": "edit", "target": "Jan", "hidden": True, "traits": {"wits": 4}}
    _, struck, told, hidden = played(fight(ORDER, hit, {"do": "end_round"}, hide, jan={"shown_name": "Otho"}))
    assert struck["seen"] == ["Marcus", "Otho"] and "draft" not in struck
    assert "Otho takes a wound." not in struck["public"] and "Otho takes a wound." in told["public"]
    assert "Otho" in told["draft"] and "Jan" not in told["draft"] + " ".join(struck["public"])
    assert (hidden["seen"], hidden["public"]) == (["Marcus"], [])
    assert (hidden["combatants"]["Jan"]["traits"]["wits"], hidden["combatants"]["Jan"]["generation"]) == (
        4,
        13,
    )
