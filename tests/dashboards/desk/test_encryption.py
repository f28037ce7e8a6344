import stat

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from dashboards.desk.alerts.models import Channel
from dashboards.desk.encryption import KEY_FILE
from dashboards.desk.models import User
from dashboards.desk.transfer import count_unreadable_secrets, dump_database, load_database
from tests.support.desk import running_desk

ADDRESS = "json://127.0.0.1:9/segredo"


def files_with(folder, text):
    return [path.name for path in folder.iterdir() if path.is_file() and text.encode() in path.read_bytes()]


def test_the_migrations_leave_no_plain_copy_even_of_a_deleted_channel(newsroom):
    folder, executor = newsroom.runtime.folder, MigrationExecutor(connection)
    for number in range(40):
        Channel.objects.create(name=str(number), url="")
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA secure_delete = OFF")
        cursor.execute("UPDATE alerts_channel SET url = %s", [ADDRESS * 200])
        cursor.execute("DELETE FROM alerts_channel WHERE name != '0'")
        cursor.execute("UPDATE alerts_channel SET url = %s", [ADDRESS])
    assert files_with(folder, "segredo")
    state = executor.loader.project_state()
    for name in ("0003_encrypt_addresses", "0004_wipe_plain_addresses"):
        executor.apply_migration(state, executor.loader.get_migration("alerts", name))
    assert (files_with(folder, "segredo"), Channel.objects.get().url) == ([], ADDRESS)
    assert stat.S_IMODE((folder / KEY_FILE).stat().st_mode) == 0o600


def test_without_its_key_a_secret_is_kept_and_said_to_be_unreadable_until_the_key_comes(
    stocked_engine, tmp_path
):
    with running_desk(stocked_engine, tmp_path / "old") as desk:
        Channel.objects.create(name="Plantão", url=ADDRESS)
        dump_database(dump := tmp_path / "desk.jsonl", with_key=False)
        key = (desk.runtime.folder / KEY_FILE).read_text()
    assert key.strip() not in dump.read_text()
    with running_desk(stocked_engine, tmp_path / "new") as desk:
        load_database(dump)
        client = desk.client(User.objects.get(username="chefe"))
        assert count_unreadable_secrets() == 1 and "Sem a chave" in client.get("/alertas/canais/").text
        assert "encryption-key" in client.post("/alertas/canais/1/teste/", follow=True).text
        client.post("/alertas/canais/1/", {"name": "Outro nome"})
        Channel.objects.create(name="Novo", url=ADDRESS + "2")
        with (desk.runtime.folder / KEY_FILE).open("a") as file:
            file.write(key)
        assert dict(Channel.objects.values_list("name", "url")) == {
            "Novo": ADDRESS + "2",
            "Outro nome": ADDRESS,
        }
