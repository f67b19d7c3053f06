"""The files in `forums`: invented posts, with model-labelled values. Some can only be remarked on."""

import json
from pathlib import Path

import pytest

from tests.importing.test_as_written import part_of
from tests.importing.test_spoiled import read_block, read_chart

FOLDER = Path(__file__).parent / "forums"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_post_is_read_right_or_its_hard_part_is_told(name):
    expected = EXPECTED[name]
    got, told, _ = (read_chart if "items" in expected else read_block)((FOLDER / name).read_text("utf-8"))
    wanted = expected.get("items") or expected["characters"]
    if "or_told" not in expected or expected["or_told"] not in " ".join(told):
        assert [part_of(*pair) for pair in zip(got, wanted, strict=True)] == wanted
