from datetime import timedelta

import pytest

from atalaia.cron import schedule_for
from ir.errors import InputError
from tests.support.cron_daemon import private_cron
from tests.support.demo_portals import demo_portals
from tests.support.installation import COMMAND
from tests.support.waiting import wait_until

OTHERS = (
    "MAILTO=ops@example.org\n#30 2 * * * nightly\n\n0 0 1-31 * 7 /usr/bin/backup   --all\n"
    "5 4 * * * mail ops%hello%there\n0~30 * * * * /usr/bin/spread\n"
)


@pytest.fixture
def table(atalaia):
    """A `crontab` program over a scratch file, so that the tester's own crontab is never touched."""
    table, program = atalaia.folder / "table", atalaia.folder / "bin" / "crontab"
    table.write_text(OTHERS)
    program.parent.mkdir()
    program.write_text(
        f'#!/bin/sh\nfor last; do [ "$last" = -l ] && exec cat "{table}"; done\n'
        f'for file; do [ -f "$file" ] && exec cp "$file" "{table}"; done\nexit 1\n'
    )
    program.chmod(0o755)
    atalaia.env["PATH"] = f"{program.parent}:{atalaia.env['PATH']}"
    return table


def test_install_is_idempotent_and_remove_leaves_the_rest(atalaia, table):
    atalaia.env["ATALAIA_ENGINE_PASSWORD"] = "segredo"
    atalaia.env["ATALAIA_DATA"] = str(atalaia.folder / "dados #2")
    for _ in range(2):
        assert atalaia.run("cron", "install").returncode == 0
    (entry,) = atalaia.run("cron", "show").stdout.splitlines()
    assert entry.startswith("0 */2 * * * ") and "segredo" not in entry
    assert table.read_text() == f"{OTHERS}{entry}\n"

    assert atalaia.run("cron", "remove").returncode == 0
    assert table.read_text() == OTHERS


def test_a_real_daemon_starts_the_sweep_at_an_even_hour(atalaia):
    atalaia.env["ATALAIA_DATA"] = str(data := atalaia.folder / "100% d'água #2")
    log = data / "logs" / "cron-last.log"
    with demo_portals(atalaia), private_cron(atalaia.folder / "cron") as cron:
        done = cron.run([*COMMAND, "cron", "install"], atalaia.env)
        assert done.stdout.startswith("0 */2 * * * "), done.stderr
        cron.start_just_before(hour=14)
        wait_until(lambda: log.exists() and "swept 1 of 1" in log.read_text(), 180)
    assert len(atalaia.articles()) > 20


@pytest.mark.parametrize(
    ("setting", "start"),
    [("5,35 6-22 1-31 * MON-fri", "5,35 6-22 1-31 * mon-fri "), ("20m", "*/20 * * * * ")],
)
def test_the_entry_follows_the_schedule(atalaia, table, setting, start):
    atalaia.env["ATALAIA_SCHEDULE"] = setting
    assert atalaia.run("cron", "install").stdout.startswith(start)


def test_a_bad_shard_or_an_unreadable_table_changes_nothing(atalaia, table):
    assert atalaia.run("cron", "install", "--shard", "3/2").returncode == 2
    program = atalaia.folder / "bin" / "crontab"
    program.write_text(program.read_text().replace(f'exec cat "{table}"', "echo denied >&2 && exit 1"))
    done = atalaia.run("cron", "install")
    assert done.returncode == 1 and "denied" in done.stderr
    assert table.read_text() == OTHERS


def test_schedules():
    assert schedule_for(timedelta(minutes=20)) == "*/20 * * * *"
    assert schedule_for(timedelta(days=1)) == "0 0 * * *"
    with pytest.raises(InputError, match="divide"):
        schedule_for(timedelta(hours=5))
