import pytest

from tests.web.game import Game


@pytest.fixture
def game(db, monkeypatch):
    return Game(monkeypatch)


@pytest.fixture
def forum(db, monkeypatch):
    return Game(monkeypatch, "forum")
