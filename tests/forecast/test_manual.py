"""The manual's Python example."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_example_prints_what_its_comments_say(monkeypatch, capsys):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "workshop.md").read_text("utf-8"), re.S)
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", code) != []
