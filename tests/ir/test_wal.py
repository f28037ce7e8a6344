import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ir.wal import MAX_LOG_BYTES, Checkpointer

ROW = "INSERT INTO rows VALUES (zeroblob(100000))"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a folder?" / "data.sqlite3"
    path.parent.mkdir()
    with closing(connect(path)) as connection:  # stays open, or the last to close would checkpoint
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("CREATE TABLE rows (content)")
        yield path


def connect(path, timeout=60):
    connection = sqlite3.connect(path, isolation_level=None, timeout=timeout)
    connection.execute("PRAGMA synchronous = OFF")
    return connection


def test_nothing_is_copied_while_another_connection_writes(path):
    with closing(connect(path)) as ours, closing(connect(path)) as other:
        checkpointer = Checkpointer(ours, path)
        for _ in range(60):
            ours.execute(ROW)
        other.execute("BEGIN IMMEDIATE")
        checkpointer.run_if_due()
        assert path.stat().st_size < 100_000
        other.execute("COMMIT")
        ours.execute(ROW)
        checkpointer.run_if_due()
        assert path.stat().st_size > 6_000_000


def test_nobody_can_write_during_a_checkpoint(path):
    refusals = []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            try:
                other.execute(ROW)
            except sqlite3.OperationalError as error:
                refusals.append(str(error))

    with closing(connect(path)) as ours, closing(connect(path, timeout=0)) as other:
        checkpointer = Checkpointer(ours, path)
        ours.execute(f"INSERT INTO rows VALUES (zeroblob({MAX_LOG_BYTES}))")
        ours.set_trace_callback(try_to_write)
        checkpointer.run_if_due()
    assert refusals == ["database is locked"]


def test_several_writers_lose_nothing_and_the_log_is_cut_back(path):
    def write(count):
        with closing(connect(path)) as connection:
            checkpointer = Checkpointer(connection, path)
            for _ in range(count):
                checkpointer.run_if_due()
                connection.execute(ROW)

    with ThreadPoolExecutor() as threads:
        list(threads.map(write, [100] * 3))
    write(2)
    assert path.with_name(f"{path.name}-wal").stat().st_size < 2 * MAX_LOG_BYTES
    with closing(connect(path)) as connection:
        assert connection.execute("SELECT count(*) FROM rows").fetchone() == (302,)
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
