"""The audit finds nothing in the drafts of seeded rounds, and finds what is wrong with a spoiled one."""

import re
from itertools import islice
from statistics import median

import pytest

from benchmarks.synopsis import ORDINAL, TARGETS, Told, drafts, tangled_rounds
from benchmarks.synopsis_claims import sentences
from combat.engine.catalog.starter import REVISED
from combat.engine.model import commands as c
from tests.engine.builder import fighter
from tests.synopsis.playing import Game, copies, marcus, player


def published(game):
    draft, start = game.do(c.StopRound(force=True)).draft, game.start
    game.do(c.Publish(force=True))
    return Told(draft, start, game.fight, game.entries)


def check(rounds):
    for told in rounds:
        assert told.findings == ([], []), told.draft
        assert not re.search(r"[\d{}~^|_]|  | [,.]|\.\.|\b(\w+) \1\b|(^|\. |\n)[a-z]", told.draft), told.draft


def test_a_few_rounds_are_told_truly():
    check(islice(tangled_rounds(), 12))


@pytest.mark.slow
def test_many_rounds_are_told_truly():
    check(islice(tangled_rounds(10), 150))


@pytest.mark.slow
@pytest.mark.parametrize("row", REVISED.actions.values(), ids=lambda row: row.name)
def test_every_power_is_told_truly_however_its_dice_fall(row):
    for dice in ("botch", 0, 1, 3, 5):
        user = player("Livia", "she", carried=["Stake"], **({row.needs.trait: 5} if row.needs.trait else {}))
        game = Game(
            user,
            fighter("Otho", pronoun="he", weapon="Club", kind="mortal" if dice == 3 else "vampire"),
            rules="forum",
        )
        use = c.Use(
            by="Livia", what=row.name, target=None if row.targets == "self" else "Otho", defense="none"
        )
        use.weapon = "Stake" if row.strike and row.strike.weapon == "thrown" else None
        for _ in range(max(1, row.cost.actions, row.cost.blood)):
            game.strike(use, use=dice, to_hit=dice).roll_all()
        check([published(game)])


@pytest.fixture(scope="module")
def told():
    game = Game(
        marcus(),
        player("Livia", "she", presence=2),
        fighter("Otho", weapon="Torch"),
        *copies("Gaul", "Gauls", 4),
    )
    game.cut("Gaul 1", 9).cut("Livia", 2, by="Otho").miss("Otho", description="I vault the bar")
    game.strike(c.Use(by="Livia", what="Dread Gaze", target="Gaul 2"), use=1)
    return published(game.do(c.Leave(target="Gaul 3", flees=True), c.Leave(target="Gaul 4", flees=True)))


TRUE = (
    "Marcus kills a Gaul. Otho wounds Livia, who catches fire. "
    "Marcus vaults the bar and cuts at Otho, but misses. "
    "Livia turns a terrible face on a Gaul, who quails. Two Gauls flee. One Gaul is still standing."
)


@pytest.mark.parametrize(
    ("true", "spoiled", "untold", "unfounded"),
    [
        ("", "", 0, 0),
        ("Marcus kills a Gaul. ", "", 1, 0),
        (", who catches fire", "", 1, 0),
        ("vaults the bar and ", "", 1, 0),
        ("Two Gauls flee", "A Gaul flees", 1, 0),
        ("Two Gauls flee", "Three Gauls flee", 0, 1),
        ("Marcus kills", "Otho kills", 0, 1),
        ("kills a Gaul", "kills Otho", 1, 1),
        ("Otho wounds Livia", "Livia wounds Otho", 2, 1),
        ("who quails", "who flees in terror", 0, 1),
        ("turns a terrible face on a Gaul, who quails", "snarls at a Gaul, who does not flinch", 1, 1),
        ("One Gaul is", "Two Gauls are", 0, 1),
        ("flee.", "flee. Livia holds her ground.", 0, 1),
        ("flee.", "flee. There is little to choose between the sides.", 0, 1),
    ],
)
def test_a_spoiled_draft_is_caught(told, true, spoiled, untold, unfounded):
    assert true in TRUE and len(sentences(TRUE)) == 6
    findings = told._replace(draft=TRUE.replace(true, spoiled)).findings
    assert (len(findings.untold), len(findings.unfounded)) == (untold, unfounded), findings


@pytest.mark.slow
@pytest.mark.parametrize(("size", "rounds"), [(10, 40), (40, 12)])
def test_the_length_holds_and_nobody_is_told_apart_by_number(size, rounds):
    texts = list(islice(drafts(size), rounds))
    assert median(len(text.split()) for text in texts) <= TARGETS[f"words_{size}"]
    assert not any(ORDINAL.search(text) for text in texts)
