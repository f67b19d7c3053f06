"""What happens when the computer's PostgreSQL changes its major version."""

import pytest

from sictransit.launcher import binaries
from sictransit.launcher.binaries import Binaries
from sictransit.launcher.cluster import Cluster
from sictransit.launcher.private import PrivatePostgres
from tests.launcher.helpers import campaigns, manage, query, refusal, succeed


@pytest.fixture
def stranded(played):
    """A home whose PostgreSQL is nowhere to be had."""
    (played / "database/data/PG_VERSION").write_text("12\n")
    return played


@pytest.mark.parametrize(
    ("installed", "data", "chosen"),
    [
        ([17, 15], None, "installed 17"),
        ([17, 15], 15, "installed 15"),
        ([], None, "packaged 18"),
        ([17], 16, "packaged 16"),
        ([17], 15, None),
    ],
)
def test_the_datas_own_version_is_chosen_and_installed_before_packaged(monkeypatch, installed, data, chosen):
    monkeypatch.delenv("SICTRANSIT_POSTGRES", raising=False)
    monkeypatch.setattr(binaries, "installed", lambda: [Binaries("installed", major) for major in installed])
    monkeypatch.setattr(binaries, "packaged", lambda major: Binaries("packaged", major))
    build = binaries.find(data)
    assert (build and f"{build.folder} {build.major}") == chosen


def test_data_stays_on_its_own_version_while_that_can_be_had(home, packaged, monkeypatch):
    monkeypatch.syspath_prepend(packaged["PYTHONPATH"])
    monkeypatch.delenv("SICTRANSIT_POSTGRES", raising=False)
    home.mkdir()
    private = PrivatePostgres(home)
    old = binaries.packaged(16)
    private.cluster.note_copy(old.copy)
    private.cluster.create(old)
    assert query(private.join(), "SHOW server_version")[0].startswith("16.")
    private.leave()


def test_with_its_version_gone_the_data_moves_over_and_the_old_files_stay(stranded):
    result = succeed("shell", "-v0", "-c", "print(Campaign.objects.count())", home=stranded)
    assert result.stdout == "2\n"
    assert "written by PostgreSQL 12" in result.stderr
    [kept] = stranded.glob("database-until-*/data/PG_VERSION")
    assert kept.read_text() == "12\n"


def test_a_move_that_was_interrupted_is_finished_by_the_next_command(stranded, sample_backup):
    (stranded / "backups/to-load").write_text(sample_backup.name)
    Cluster(stranded).set_aside()
    assert "Roma Nocturna" in campaigns(stranded)
    assert not (stranded / "backups/to-load").exists()


def test_data_that_may_be_newer_than_its_backup_is_never_replaced_unasked(played):
    crash = "Campaign.objects.update(name='Tonight'); import os; os._exit(1)"
    manage("shell", "-c", crash, home=played)
    Cluster(played).stop()
    (played / "database/data/PG_VERSION").write_text("12\n")
    line = refusal(manage("shell", "-c", "pass", home=played))
    assert "PostgreSQL 12" in line
    assert "Install that version again" in line
    assert not list(played.glob("database-until-*"))
