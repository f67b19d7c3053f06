"""A step's state in the database: the fight, less its set-up, which is stored once and pointed to."""

from functools import lru_cache

from combat.engine.model import codec
from combat.engine.model.fight import Fight
from combat.engine.model.setup import Setup
from combat.models import FightSetup


def load(state: str) -> Fight:
    return codec.load_step(state, _setup)


def dump(encounter_id: int, fight: Fight, before: Fight | None = None) -> str:
    """Stores the set-up too, unless it is that of the step `before`."""
    if before is None or fight.setup is not before.setup:
        key, text = codec.dump_setup(fight.setup)
        FightSetup.objects.get_or_create(encounter_id=encounter_id, key=key, defaults={"text": text})
    return codec.dump_step(fight)


@lru_cache(maxsize=256)
def _setup(key: str) -> Setup:
    [text] = FightSetup.objects.filter(key=key).values_list("text", flat=True)[:1]
    return codec.load_setup(codec.StoredSetup(key, text))
