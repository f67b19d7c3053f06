"""A step's state in the database. Its set-up and the fight's first state are stored once, and pointed to."""

from functools import lru_cache

from combat.engine.model import codec, packing
from combat.engine.model.fight import Fight
from combat.engine.model.setup import Setup
from combat.models import FightSetup


def load(state: str) -> Fight:
    return codec.load_step(packing.unpack(state, _text), _setup)


def dump_first(encounter_id: int, fight: Fight) -> str:
    packer = packing.Packer()
    state = packer.pack(fight)
    for key, text in packer.texts.items():
        _store(encounter_id, key, text)
    return state


def dump(encounter_id: int, fight: Fight, earlier: str) -> str:
    """`earlier` is any stored state of the fight. A set-up that is not that one's is stored too."""
    step, setup = codec.dump_step(fight), codec.dump_setup(fight.setup)
    if setup.key != codec.setup_key(packing.unpack(earlier, _text)):
        _store(encounter_id, *setup)
    return packing.pack(step, packing.dictionary_of(earlier, _text))


def _store(encounter_id: int, key: str, text: str) -> None:
    FightSetup.objects.get_or_create(encounter_id=encounter_id, key=key, defaults={"text": text})


@lru_cache(maxsize=256)
def _text(key: str) -> str:
    [text] = FightSetup.objects.filter(key=key).values_list("text", flat=True)[:1]
    return text


@lru_cache(maxsize=256)
def _setup(key: str) -> Setup:
    return codec.load_setup(codec.StoredText(key, _text(key)))
