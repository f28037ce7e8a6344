import io
import json
import stat

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from dashboards.desk.alerts.models import Channel
from dashboards.desk.criteria import Criteria
from dashboards.desk.models import SavedSearch, User
from dashboards.desk.options import DeskOptions
from dashboards.desk.runtime import Runtime
from dashboards.desk.startup import DATABASE_FILE, open_desk
from dashboards.desk.transfer import dump_database, load_database
from ir.errors import AtalaiaError, InputError
from tests.support.desk import running_desk
from tests.support.postgres import postgres_url
from tests.support.waiting import free_port


def test_the_migrations_match_the_models(newsroom):
    call_command("makemigrations", check_changes=True, dry_run=True, stdout=(output := io.StringIO()))
    assert output.getvalue() == "No changes detected\n"


def test_a_database_from_a_newer_version_is_refused(newsroom):
    MigrationRecorder(connection).record_applied("desk", "9999_future")
    with pytest.raises(AtalaiaError, match=r"newer Atalaia .*desk\.9999_future"):
        open_desk(newsroom.runtime)


def test_sessions_outlive_a_restart_and_the_key_is_private(newsroom):
    client = newsroom.client()
    open_desk(newsroom.runtime)
    assert client.get("/conta/").status_code == 200
    assert stat.S_IMODE((newsroom.runtime.folder / "secret-key").stat().st_mode) == 0o600


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "desk" / DATABASE_FILE
    path.parent.mkdir()
    path.write_text("not a database" * 100)
    with pytest.raises(AtalaiaError, match=DATABASE_FILE):
        open_desk(Runtime(data_dir=tmp_path))
    assert path.read_text() == "not a database" * 100


def test_an_absent_postgresql_is_named_without_its_password(tmp_path):
    options = DeskOptions(database_url=f"postgresql://desk:segredo@127.0.0.1:{free_port()}/desk")
    with pytest.raises(AtalaiaError, match=r"desk\.database_url") as failure:
        open_desk(Runtime(data_dir=tmp_path, options=options))
    assert "segredo" not in str(failure.value)


def test_a_dump_moves_from_sqlite_to_postgresql(stocked_engine, tmp_path):
    criteria, dump = Criteria(text="ação\u2028já", relevant=("a",)), tmp_path / "desk.jsonl"
    with running_desk(stocked_engine, tmp_path / "old") as desk:
        saved = SavedSearch(owner=desk.analyst, name="Minha")
        saved.store(criteria)
        Channel.objects.create(name="Plantão", url="json://127.0.0.1/segredo")
        token, rows = desk.token(), dump_database(dump)
    with postgres_url() as url, running_desk(stocked_engine, tmp_path / "new", database_url=url) as desk:
        assert load_database(dump) == rows == dump_database(tmp_path / "again.jsonl")
        assert Channel.objects.get().url == "json://127.0.0.1/segredo" and "segredo" not in dump.read_text()
        loaded = SavedSearch.objects.get()
        assert (connection.vendor, loaded.criteria, loaded.created_at) == (
            "postgresql",
            criteria,
            saved.created_at,
        )
        assert (
            desk.visitor().get("/api/health", headers={"Authorization": f"Bearer {token}"}).status_code == 200
        )
        assert desk.client(loaded.owner).post("/salvas/nova/?q=x", {"name": "Outra"}).status_code == 302


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-20], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: json.dumps({"migrations": ["desk.9999_future"]}), "newer Atalaia"),
    ],
)
def test_a_bad_dump_changes_nothing(newsroom, tmp_path, damage, message):
    dump = tmp_path / "desk.jsonl"
    dump_database(dump)
    dump.write_text(damage(dump.read_text()))
    newsroom.add_user("depois")
    with pytest.raises(InputError, match=message):
        load_database(dump)
    assert User.objects.count() == 3


def test_the_log_stays_short_without_automatic_checkpoints(newsroom):
    connection.close()  # a second connection of the same thread is set up as the first was
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
        cursor.execute("CREATE TABLE filler (content)")
        for _ in range(30):
            cursor.execute("INSERT INTO filler VALUES (zeroblob(500000))")
    assert (newsroom.runtime.folder / f"{DATABASE_FILE}-wal").stat().st_size < 6_000_000
