from combat.engine.model.commands import Edit, Leave, Wound
from combat.engine.turns import squads
from combat.engine.turns.squads import Tally
from combat.engine.visibility import view
from tests.engine.builder import GM, Bout, fighter, marcus


def copies(name, count, first=1, **given):
    usual = {"kind": "mortal", "group": name, "rolls_automatically": True, "dodges": "never", "dexterity": 3}
    return [fighter(f"{name} {number}", **usual | given) for number in range(first, first + count)]


def battle(*others, rules=GM, **options):
    """Marcus and six legionaries against seven Gauls."""
    romans = [marcus(player=True, side="coterie"), *copies("Legionary", 6, side="coterie")]
    return Bout(rules, *romans, *copies("Gaul", 7), *others, **options)


def rows(fight):
    return [row.name for row in squads.folded(fight, fight.lineup)]


def test_a_small_fight_has_no_squads():
    assert squads.squads(Bout(GM, marcus(), *copies("Gaul", 11)).fight) == []


def test_copies_fold_where_their_first_stands():
    bout = battle(*copies("Wolf", 2)).begin("Gaul 4", "Marcus")
    assert rows(bout.fight) == ["Gauls", "Marcus", "Legionaries", "Wolf 1", "Wolf 2"]


def test_a_squad_goes_by_its_templates_plural():
    assert "Equites" in rows(battle(*copies("Eques", 3, plural="Equites")).fight)


def test_a_copy_that_is_renamed_or_changes_sides_stands_apart():
    bout = battle().do(Edit(target="Gaul 1", name="Brennus")).do(Edit(target="Gaul 2", side="coterie"))
    assert rows(bout.fight) == ["Marcus", "Legionaries", "Brennus", "Gaul 2", "Gauls"]


def test_squads_and_sides_are_tallied():
    bout = battle().do(Leave(target="Gaul 3"))
    for who, levels in (("Gaul 1", 7), ("Gaul 2", 1), ("Marcus", 2)):
        bout.do(Wound(target=who, type="lethal", levels=levels))
    assert squads.sides(bout.fight) == {"coterie": Tally(7, 1, 0), "foes": Tally(5, 1, 1, 1)}
    assert squads.by_member(bout.fight)["Gaul 1"].tally.words == "5 standing (1 hurt), 1 down, 1 gone"


def test_players_count_no_hidden_copy_no_held_result_and_no_disguise():
    def seen(bout):
        table = view.for_table(bout.fight)
        return [(each.id, each.name, each.tally) for each in squads.squads(table)], squads.sides(table)

    plain = battle(*copies("Gaul", 1, first=8))
    secret = battle(fighter("Cassius", shown_name="Gaul 8"), *copies("Gaul", 3, first=20, hidden=True))
    secret.do(Wound(target="Gaul 1", type="lethal", levels=7, hold=True))
    assert seen(secret) == seen(plain)
    assert rows(secret.fight) == ["Marcus", "Legionaries", "Gauls", "Cassius", "Gauls"]
