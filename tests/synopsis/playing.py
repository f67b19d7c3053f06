"""Scripted rounds for the synopsis to tell. The random ones are the benchmark's."""

from msgspec.structs import replace

from benchmarks import synopsis_rounds
from combat import synopsis
from combat.engine.model import commands as c
from tests.engine.builder import fighter


class Game(synopsis_rounds.Game):
    def __init__(self, *fighters, rules="gloria-mundi", **given):
        super().__init__(rules, *fighters, **given)

    def story(self, left_out=()):
        return synopsis.tell(self.fight, self.entries, self.start, left_out)

    @property
    def facts(self):
        return [fact.text for fact in self.story().facts]

    @property
    def numbers(self):
        return {tally.name: tally for tally in synopsis.numbers(self.fight, self.entries, self.start)}

    @property
    def wordings(self):
        """This round as each of several rounds would word it."""
        fights = [replace(self.fight, round=self.fight.round + later) for later in range(4)]
        return [synopsis.draft(fight, self.entries, self.start) for fight in fights]

    def next_round(self):
        self.do(c.StopRound(force=True)).roll_all()
        return super().next_round()

    def strike(self, command, **rolls):
        """Do it out of turn, with these successes on the rolls that it asks for."""
        command.force = True
        self.do(command)
        while prompt := next((each for each in self.fight.prompts if each.kind in rolls), None):
            self.do(c.Answer(prompt=prompt.id, dice=rolls.pop(prompt.kind), force=True))
        return self

    def cut(self, target="Brute", levels=6, by="Marcus", **given):
        attack = c.Attack(by=by, target=target, defense="none", **given)
        return self.strike(attack, to_hit=5, damage=levels, soak=0)

    def miss(self, target="Brute", by="Marcus", **given):
        return self.strike(c.Attack(by=by, target=target, **given), to_hit=0)


def player(name, pronoun="he", **given):
    return fighter(name, player=True, side="coterie", pronoun=pronoun, **given)


def marcus(**given):
    return player("Marcus", **{"weapon": "Gladius"} | given)


def duel(*others, **given):
    return Game(marcus(), fighter("Brute", **{"pronoun": "he"} | given), *others)


def copies(group, plural, count, mark="", **given):
    return [
        fighter(f"{group} {mark}{place}", group=group, plural=plural, kind="mortal", pronoun="he", **given)
        for place in range(1, count + 1)
    ]
