"""Examples of every command, for the two-worlds tests. A command with none fails `test_two_worlds.py`.

Marcus and Livia are players. Each example is given someone to act and someone else to act on, and the words
to type. It may be refused for some of the cast, but must be accepted at least once.
"""

from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.model.items import Item
from combat.engine.turns import squads
from tests.engine.builder import fighter


def examples(by, target, words):
    """Each is a list of commands, in which the last is the example and any others set its scene."""
    deed = {"by": by, "description": words}
    strike = c.Attack(target=target, **deed)
    asked = c.CallRoll(who=[by], traits=["wits"], description=words)
    at_roll = {"by": by, "roll": "feat"}
    pack = c.Join(fighters=[fighter(f"Wolf {n + 1}", group="Wolf") for n in range(squads.MOST_ROWS)])
    return [
        [strike],
        [c.Attack(target=target, weapon="Stake", draw=True, aim="stake", **deed)],
        [c.Attack(target=target, weapon="Net", draw=True, **deed)],
        [c.Attack(target=target, weapon="Pilum", draw=True, **deed)],
        [c.Act(target=target, traits=["wits"], **deed)],
        [c.Act(target=target, traits=["wits"], against=["wits"], **deed)],
        [c.Use(what="Hold", target=target, **deed)],
        [c.Use(what="Disarm", target=target, **deed)],
        [c.Edit(target=by, add=["netted"]), c.Escape(**deed)],
        [c.Edit(target=by, add=["mounted"]), c.Ride(**deed)],
        [c.Edit(target=target, add=["burning"]), c.Extinguish(target=target, **deed)],
        [c.Drink(target=target, points=1, **deed)],
        [c.Drop(by=by, item="Knife"), c.PickUp(item="Knife", **deed)],
        [c.Pass(**deed)],
        [c.Defer(to="end", **deed)],
        [c.Defer(to="dodge", **deed)],
        [c.Ready(by=target, deed=c.Attack(by=target, target=by, description=words))],
        [c.Ready(by=target, reason=words)],
        [c.Spend(by=by, on="stamina")],
        [c.StopRound(), c.Publish(), c.Spend(by=by, on="celerity"), c.Trade(by=by, actions=1)],
        [c.Draw(by=by, item="Stake")],
        [c.Drop(by=by, item="Knife")],
        [c.StopRound(), c.Publish(), c.RollInitiative(rolls={by: 1})],
        [asked, c.Answer(dice=1, **at_roll)],
        [c.Ask(text=words), c.Answer(by="Marcus", roll="intent", text=words)],
        [asked, c.Adjust(dice=1, **at_roll)],
        [asked, c.Cancel(**at_roll)],
        [c.Wound(target=target, type="lethal", levels=1, source=words, also=[by])],
        [c.Hazard(target=target, source=words, dice=2, also=[by])],
        [asked],
        [c.Hazard(target=by, levels=1), c.Dismiss(by=by, what="Rötschreck")],
        [c.Ask(text=words)],
        [c.Consequence(target=target, text=words, trait="courage", change=1)],
        [c.Note(text=words)],
        [c.Edit(target=target, reason=words, willpower=1, add=["grappled"], weapon="Stake")],
        [c.Edit(target=target, effect=ActiveCondition(words, -1, turns=1))],
        [c.Edit(target=target, horse=by)],
        [c.Reorder(target=target, before=by)],
        [c.Grant(target=target)],
        [c.Join(fighters=[fighter("Titus")])],
        [c.Leave(target=target)],
        [c.Leave(target=target), c.Leave(target=target, back=True)],
        [
            c.TakeEdits(
                items=[Item("Knife", dice=2)],
                edits=[c.SheetEdit(targets=[by], traits={"wits": 4}, said=words)],
            )
        ],
        [c.Leave(target=target, flees=True)],
        [pack, c.SquadOrder(by="Wolf 1", to="attack", target=target)],
        [pack, c.Losses(target="Wolf 1", down=1, hurt=1, gone=1)],
        [c.PlayOn(text=words)],
        [c.Set(informal=True)],
        [c.StopRound(by=by)],
        [c.StopRound(), c.Publish(text=words)],
        [c.Publish(text=words, close=True)],
    ]
