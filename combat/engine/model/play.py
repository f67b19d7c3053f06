"""The working surface of one command: the fight being changed, the dice, and the log being written."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from combat.engine.errors import Forbidden
from combat.engine.model.commands import Command, Set
from combat.engine.model.dice import Die
from combat.engine.model.fight import Fight, Prompt, PromptKind
from combat.engine.model.fighter import Fighter
from combat.engine.model.log import Entry
from combat.engine.words import capital

Namer: TypeAlias = Callable[[Fighter], str]
# One sentence for both audiences: it is given the way to name a fighter.
Sentence: TypeAlias = Callable[[Namer], str]


def system_die() -> int:
    return secrets.randbelow(10) + 1


def new_id() -> str:
    return secrets.token_hex(5)


@dataclass(frozen=True)
class Environment:
    """All that comes from outside the rules."""

    die: Die = system_die
    new_id: Callable[[], str] = new_id
    now: Callable[[], float] = time.time
    # A forecast reads no log, and saves the time of writing one.
    logs: bool = True


REAL = Environment()
# For looking ahead on a copy. Whatever is asked there has no id.
SILENT = Environment(new_id=lambda: "", now=lambda: 0, logs=False)


@dataclass
class Play:
    fight: Fight
    # Handlers that roll replace it with one that holds the faces.
    command: Command = field(default_factory=Set)
    env: Environment = REAL
    entries: list[Entry] = field(default_factory=list)
    # The command's words as they were typed, by their masked form.
    typed: dict[str, str] = field(default_factory=dict)
    # How many actions it has set off that nobody declared.
    set_off: int = 0

    def forbid(self, reason: str | None) -> None:
        """Refuse for this reason, if there is one, unless the Storyteller insists."""
        if not reason:
            return
        if not self.command.force:
            raise Forbidden(reason)
        self.note("override", f"Overruled: {reason}")

    def note(self, kind: str, text: str, public: str | None = None, **facts: Any) -> None:
        if not self.env.logs:
            return
        typed = self.typed.get(facts.get("words", "").strip(), "")
        self.entries.append(Entry(kind, self.fight.round, text, public, typed=typed, **facts))

    def tell(
        self,
        kind: str,
        sentence: Sentence,
        by: Fighter | None = None,
        target: Fighter | None = None,
        *,
        secret: bool = False,
        public: Sentence | None = None,
        **facts: Any,
    ) -> None:
        """Log a sentence. Players get it, with the names they know, if they can see anyone in it."""
        if not self.env.logs:
            return
        seen = not secret and any(fighter and not fighter.hidden for fighter in (by, target))
        said = (public or sentence)(lambda fighter: fighter.public_name) if seen else None
        text = sentence(lambda fighter: fighter.name)
        self.note(kind, text, said and capital(said), by=by and by.id, target=target and target.id, **facts)

    def ask(self, kind: PromptKind, who: Fighter, **details: Any) -> Prompt:
        prompt = Prompt(self.env.new_id(), kind, who.id, self.env.now(), **details)
        self.fight.prompts.append(prompt)
        return prompt
