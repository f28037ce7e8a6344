import re
from dataclasses import fields
from datetime import timedelta

import pytest

from atalaia.config.folder import default_config_dir, write_default_config
from atalaia.config.settings import SECTIONS, load_settings
from atalaia.context import UNATTENDED, Context
from ir.errors import InputError


def load(folder, text, **environment):
    (folder / "settings.yaml").write_text(text)
    return load_settings(folder, environment)


def test_the_environment_wins_over_either_spelling(tmp_path):
    text = "desk:\n  port: 8100\nindex_prefix: arquivo\nschedule: {interval: 30m}\n"
    settings = load(tmp_path, text)
    assert (settings.desk.port, settings.index.prefix) == (8100, "arquivo")
    assert settings.schedule.interval == timedelta(minutes=30)
    settings = load(tmp_path, text, ATALAIA_DESK_PORT="8200", ATALAIA_INDEX_PREFIX="")
    assert (settings.desk.port, settings.index.prefix) == (8200, "arquivo")


@pytest.mark.parametrize(
    ("text", "environment", "cron", "minutes"),
    [
        ("", {}, "0 */2 * * *", 120),
        ("schedule:\n", {}, "0 */2 * * *", 120),
        ("schedule: 15 */3 * * *\n", {}, "15 */3 * * *", 120),
        ("schedule: {cron: '@hourly'}\n", {}, "0 * * * *", 120),
        ("schedule: {interval: 2h}\n", {}, None, 120),
        ("schedule: 90 min\n", {}, None, 90),
        ("schedule: {interval: 5h}\n", {"ATALAIA_SCHEDULE": "*/5 * * * *"}, "*/5 * * * *", 120),
        ("schedule: 0 6 * * *\n", {"ATALAIA_SCHEDULE_INTERVAL": "45m"}, None, 45),
    ],
)
def test_the_schedule_is_a_cron_expression_unless_an_interval_is_set(
    tmp_path, text, environment, cron, minutes
):
    schedule = load(tmp_path, text, **environment).schedule
    assert (schedule.cron, schedule.interval) == (cron, timedelta(minutes=minutes))


def test_a_relative_path_starts_from_the_config_folder(tmp_path):
    assert load(tmp_path, "engine:\n  ca_file: ca.pem\n").engine.ca_file == tmp_path / "ca.pem"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("desk:\n  prot: 1\n", ":2: .*did you mean 'port'"),
        ("desk:\n  port: oito\n", ":2: desk.port: .*integer"),
        ("index:\n  shards: 2\n  prefix: Meu Índice\n", ":3: .*lower-case"),
        ("index:\n  retention: 30\n", ":2: .*like 30s"),
        ("engine:\n  url: localhost:9200\n", ":2: .*http://host:9200"),
        ("monitor:\n  port: 99999\n", ":2: .*65535"),
        ("index:\n  retention: 9999999d\n", ":2: .*limit"),
        ("data: ~atalaia-dados\n", ":1: .*home"),
        ("engine:\n  url: https://a.example, http://b.example\n", ":2: .*mixes"),
        ("schedule:\n  cron: 0 * * * *\n  interval: 1h\n", ":3: .*also set in .*:2"),
        ("schedule: 0 25 * * *\n", ":1: .*bad hour"),
        ("schedule: */5 * * * *\n", ":1: .*single quotes"),
        ("desk_port: 1\ndesk:\n  port: 2\n", ":3: .*twice"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"settings\.yaml{message}"):
        load(tmp_path, text)


def test_a_bad_variable_is_named(tmp_path):
    with pytest.raises(InputError, match="ATALAIA_DESK_PORT"):
        load(tmp_path, "", ATALAIA_DESK_PORT="x")


def test_the_shipped_file_shows_every_setting_with_its_default(tmp_path):
    shipped = (default_config_dir() / "settings.yaml").read_text()
    switched_on = re.sub(r"(?m)^  # (\w+:( \S.*)?)$", r"  \1", shipped)
    for section, kind in SECTIONS.items():
        block = re.search(rf"(?ms)^{section}:\n(.*?)(^\S|\Z)", switched_on)[1]
        assert set(re.findall(r"(?m)^  (\w+):", block)) == {field.name for field in fields(kind)}
    assert load(tmp_path, switched_on) == load(tmp_path, shipped) == load(tmp_path, "")


def test_case_does_not_matter_in_a_choice(tmp_path):
    assert load(tmp_path, "log:\n  level: DEBUG\n").log.level == "debug"


def test_an_unattended_command_keeps_the_last_good_settings(atalaia, caplog):
    path = atalaia.config / "settings.yaml"
    path.write_text("crawl:\n  max_age: 3d\n")
    assert atalaia.run("status").returncode == 0
    path.write_text("crawl:\n\tmax_age: 4d\n")
    assert Context(atalaia.env | {UNATTENDED: "1"}).settings.crawl.max_age == timedelta(days=3)
    assert "settings.yaml:2" in caplog.text and "last good" in caplog.text
    with pytest.raises(InputError, match="tab"):
        Context(atalaia.env)


def test_init_never_overwrites(tmp_path):
    (tmp_path / "portals.yaml").write_text("mine")
    assert {path.name for path in write_default_config(tmp_path)} == {
        "settings.yaml",
        "topics.yaml",
        "synonyms.txt",
        "regions.yaml",
    }
    assert (tmp_path / "portals.yaml").read_text() == "mine"
