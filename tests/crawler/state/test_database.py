import sqlite3
import time
from contextlib import closing
from datetime import timedelta

import pytest

from crawler.outbox import Backlog, Outbox, backlog
from crawler.state import database as module
from crawler.state.database import FILE_NAME, FORMAT, open_state
from crawler.state.upkeep import prune
from ir.errors import AtalaiaError
from tests.support.articles import make_article


def with_one_pending(folder):
    with closing(open_state(folder)) as database:
        Outbox(database).put(make_article(), source_changed=False)
        return database.value("SELECT rootpage FROM sqlite_schema WHERE name = 'pages'")


def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    with closing(open_state(tmp_path)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    with pytest.raises(AtalaiaError, match="upgrade Atalaia"):
        open_state(tmp_path, verify=True)
    assert not list(tmp_path.glob("*.damaged"))


def test_migrations_run_once_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    with_one_pending(tmp_path)
    released = module.MIGRATIONS
    monkeypatch.setattr(module, "FORMAT", FORMAT + 1)
    monkeypatch.setattr(module, "MIGRATIONS", (*released, "CREATE TABLE more (a); nonsense"))
    with pytest.raises(sqlite3.OperationalError):
        open_state(tmp_path)
    monkeypatch.setattr(module, "MIGRATIONS", (*released, "CREATE TABLE more (a)"))
    for _ in range(2):
        with closing(open_state(tmp_path)) as database:
            assert (database.value("PRAGMA user_version"), Outbox(database).count_pending()) == (
                FORMAT + 1,
                1,
            )


@pytest.mark.parametrize(("damaged", "saved"), [("header", 0), ("table", 1)])
def test_a_corrupt_state_is_set_aside_keeping_what_can_be_read_of_the_outbox(tmp_path, damaged, saved):
    page = with_one_pending(tmp_path)
    with (tmp_path / FILE_NAME).open("r+b") as file:
        file.seek(0 if damaged == "header" else (page - 1) * 4096)
        file.write(b"\xa5" * 4096)
    assert backlog(tmp_path) == Backlog(saved, 0)
    with closing(open_state(tmp_path, verify=True)) as database:
        assert (database.all("SELECT * FROM pages"), Outbox(database).count_pending()) == ([], saved)
    assert (tmp_path / f"{FILE_NAME}.damaged").exists()


def test_pruning_empties_all_but_the_outbox_once_it_is_old(crawler, portal):
    def filled():
        tables = [
            row[0] for row in crawler.database.all("SELECT name FROM sqlite_schema WHERE type = 'table'")
        ]
        return {table for table in tables if crawler.database.one(f"SELECT 1 FROM {table}")}

    portal.fill(3, old=2)
    crawler.sweep(portal)
    before = filled()
    prune(crawler.database, timedelta(days=7), time.time() + 3600)
    assert filled() == before > {"articles", "pages", "marks"}
    prune(crawler.database, timedelta(days=7), time.time() + 40 * 86_400)
    assert filled() == {"outbox", "sqlite_sequence"}


def test_too_old_a_sqlite_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(AtalaiaError, match=r"needs SQLite 3\.35 or later, and this Python has 3\.34\.1"):
        open_state(tmp_path, verify=True)
    assert not (tmp_path / FILE_NAME).exists()


def test_the_log_stays_short_without_automatic_checkpoints(tmp_path):
    with closing(open_state(tmp_path)) as database:
        assert database.value("PRAGMA wal_autocheckpoint") == 0
        for number in range(30):
            with database.transaction():
                database.upsert("meta", {"name": str(number), "value": "a" * 500_000})
        assert (tmp_path / f"{FILE_NAME}-wal").stat().st_size < 6_000_000
