"""A step's state as the database holds it: compressed, with the fight's first state as the dictionary.

Most of a state is the fighters' sheets, which seldom change. No step depends on the one before.
"""

import base64
import zlib
from collections.abc import Callable

from combat.engine.model import codec
from combat.engine.model.fight import Fight


def pack(step: str, first: codec.StoredText) -> str:
    compressor = zlib.compressobj(zdict=first.text.encode())
    packed = compressor.compress(step.encode()) + compressor.flush()
    return f"{first.key}:{base64.b64encode(packed).decode()}"


def unpack(state: str, text_of: Callable[[str], str]) -> str:
    key, _, packed = state.partition(":")
    return zlib.decompressobj(zdict=text_of(key).encode()).decompress(base64.b64decode(packed)).decode()


def dictionary_of(state: str, text_of: Callable[[str], str]) -> codec.StoredText:
    key = state.partition(":")[0]
    return codec.StoredText(key, text_of(key))


class Packer:
    """For the steps of one fight, in order. `texts` are what they point to, to be stored with them."""

    def __init__(self) -> None:
        self.first: codec.StoredText | None = None
        self.texts: dict[str, str] = {}

    def pack(self, fight: Fight) -> str:
        step = codec.dump_step(fight)
        self.first = self.first or codec.keyed(step)
        self.texts.update([self.first, codec.dump_setup(fight.setup)])
        return pack(step, self.first)
