"""What can be known about the Compose stack without a Docker engine."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from functools import cache
from pathlib import Path, PurePosixPath

import pytest
import typer
import yaml

from atalaia.cli import app
from atalaia.config.settings import load_settings
from atalaia.context import UNATTENDED, Context
from atalaia.setup.cluster import SNAPSHOT_FOLDER
from atalaia.setup.vault import Vault
from tests.support.elastic_stand_ins import KibanaStandIn, SecurityStandIn, serving
from tests.support.installation import COMMAND, clean_environment
from tests.support.system import require
from tests.support.tools import ROOT, actionlint, docker_compose
from tests.support.waiting import free_port

DEMO = "docker/compose.demo.yml"
DOCKERFILE = (ROOT / "Dockerfile").read_text()


@cache
def services(*overlays, dotenv=""):
    """The services as Compose resolves them, in a copy, since an operator's checkout may have a .env."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ROOT / "docker-compose.yml", folder)
        if dotenv:
            Path(folder, ".env").write_text(dotenv)
        files = [
            part for name in ("docker-compose.yml", *(ROOT / o for o in overlays)) for part in ("-f", name)
        ]
        command = [docker_compose(), "--profile", "tools", *files, "config", "--format", "json"]
        done = subprocess.run(command, cwd=folder, env={"HOME": folder}, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout.replace(os.path.realpath(folder), str(ROOT)))["services"]


def ours(*overlays):
    """Those that run our command line, each with all its arguments as its command."""
    built = {name: service for name, service in services(*overlays).items() if "build" in service}
    lines = {n: [*(s.get("entrypoint") or ["atalaia"]), *(s.get("command") or [])] for n, s in built.items()}
    return {name: built[name] | {"command": line[1:]} for name, line in lines.items() if line[0] == "atalaia"}


def mounts(service):
    return {volume["target"]: volume for volume in service["volumes"]}


def test_both_elastic_images_follow_one_variable():
    for dotenv, version in (("", "9.5.7"), ("STACK_VERSION=9.5.8", "9.5.8")):
        images = [service["image"] for service in services(dotenv=dotenv).values() if "image" in service]
        assert [image.rpartition(":")[2] for image in images] == [version, version]


def test_only_kibana_and_the_desk_are_published_and_only_to_this_host():
    def published(dotenv):
        found = services(dotenv=dotenv).items()
        return {name: (p["host_ip"], p["published"]) for name, s in found for p in s.get("ports", [])}

    assert published("") == {"kibana": ("127.0.0.1", "5601"), "desk": ("127.0.0.1", "8000")}
    told = "BIND_ADDRESS=10.0.0.5\nKIBANA_PORT=81\nATALAIA_DESK_PORT=82\nATALAIA_DESK_THREADS=3"
    assert published(told) == {"kibana": ("10.0.0.5", "81"), "desk": ("10.0.0.5", "82")}
    desk = services(dotenv=told)["desk"]
    settings = load_settings(ROOT / "config", desk["environment"]).desk
    assert (settings.port, settings.threads) == (desk["ports"][0]["target"], 3)
    assert desk["healthcheck"]["test"][-1] == "http://127.0.0.1:82/healthz"


def test_what_is_awaited_can_be_awaited_and_what_stays_up_is_watched():
    for name, service in services().items():
        is_job = service["restart"] != "unless-stopped"
        assert is_job != ("healthcheck" in service), name
        assert service["logging"]["options"]["max-size"]
        for awaited, need in service.get("depends_on", {}).items():
            has_check = "healthcheck" in services()[awaited]
            assert need["condition"] == ("service_healthy" if has_check else "service_completed_successfully")


def test_the_demos_two_services_do_not_write_its_config_at_once():
    awaited = {name: need["condition"] for name, need in services(DEMO)["desk"]["depends_on"].items()}
    assert awaited == {"setup": "service_completed_successfully", "crawler": "service_healthy"}


def test_the_hosts_own_folders_in_dotenv_do_not_reach_the_containers():
    found = services(dotenv="ATALAIA_CONFIG=/etc/atalaia\nATALAIA_DATA=/srv/atalaia")
    for name in ("setup", "dashboards", "crawler", "desk"):
        given = found[name]["environment"]
        assert (given["ATALAIA_CONFIG"], given["ATALAIA_DATA"]) == ("/config", "/data"), name


@pytest.mark.parametrize("name", ["crawler", "desk"])
def test_a_service_restarted_after_a_bad_edit_keeps_the_last_good_portals(name, tmp_path):
    folders = {"ATALAIA_CONFIG": str(tmp_path), "ATALAIA_DATA": str(tmp_path / "data")}
    for text in ("portals: [https://gazeta.example]", "portals: [https://gazeta.example"):
        (tmp_path / "portals.yaml").write_text(text)
        started = Context(services()[name]["environment"] | folders)
        assert [portal.name for portal in started.portals()] == ["gazeta.example"]


def test_the_memory_limits_leave_room_on_an_8_gb_host():
    lasting = sum(int(service["mem_limit"]) for service in services().values() if "healthcheck" in service)
    assert lasting <= 6.5 * 2**30
    assert int(services()["kibana"]["mem_limit"]) >= 2 * 2**30
    assert all("mem_limit" in service for service in services().values())


def test_mounted_files_exist_and_config_is_a_folder():
    for service in services(DEMO).values():
        assert all(Path(v["source"]).exists() for v in service["volumes"] if v["type"] == "bind")
    assert Path(mounts(services()["crawler"])["/config"]["source"]) == ROOT / "config"


def test_only_the_desk_writes_on_the_host_and_not_when_told_not_to():
    def writers(dotenv):
        found = services(dotenv=dotenv).items()
        return {n for n, s in found for v in s["volumes"] if v["type"] == "bind" and not v.get("read_only")}

    assert (writers(""), writers("CONFIG_ACCESS=ro")) == ({"config", "desk"}, set())


def test_a_browser_is_built_in_only_when_asked():
    def with_browser(dotenv):
        found = services(dotenv=dotenv).items()
        return {name for name, s in found if s.get("build", {}).get("args", {}).get("RENDER") == "1"}

    assert not with_browser("") and with_browser("ATALAIA_RENDER=1") >= {"crawler", "desk", "doctor"}


def test_a_sources_secret_and_the_schedule_reach_the_crawler_from_dotenv():
    dotenv = "ATALAIA_SECRET_IMPRENSA='a$b #c'\nATALAIA_SCHEDULE=30 */3 * * *"
    found = services(dotenv=dotenv)
    given = found["crawler"]["environment"]
    assert given["ATALAIA_SECRET_IMPRENSA"].replace("$$", "$") == "a$b #c"  # `config` doubles each $
    assert load_settings(ROOT / "config", given).schedule.cron == "30 */3 * * *"
    assert load_settings(ROOT / "config", services()["crawler"]["environment"]).schedule.cron == "0 */2 * * *"
    assert "ATALAIA_SECRET_IMPRENSA" not in services(DEMO, dotenv=dotenv)["crawler"]["environment"]


def test_the_desk_and_the_folders_owner_can_each_edit_what_the_other_saved(tmp_path):
    require("setfacl", "acl")
    if os.geteuid():
        pytest.skip("only root can act as two other users")

    def may(user, script):
        identity = {"user": user, "group": user, "extra_groups": [], "umask": 0o077}
        return not subprocess.run(["sh", "-ec", script], cwd=tmp_path, **identity).returncode

    os.chown(tmp_path, 1234, 1234)
    assert may(1234, "echo a > portals.yaml") and not may(1000, "touch draft")
    granted = "".join(f",+{name.lower()}" for name in services()["config"]["cap_add"])
    job = [require("setpriv", "util-linux"), f"--bounding-set=-all{granted}", ROOT / "docker/share-config"]
    for _ in range(2):
        assert subprocess.run([*job, tmp_path], capture_output=True).stderr == b""
    assert may(1000, "cat portals.yaml > draft; chmod --reference portals.yaml draft; mv draft portals.yaml")
    assert may(1234, "echo b >> portals.yaml; echo c > topics.yaml")
    assert may(1000, "echo d >> topics.yaml") and not may(4321, "cat topics.yaml")
    assert tmp_path.stat().st_uid == 1234


def test_every_volume_of_ours_belongs_to_the_user_that_writes_it():
    owned = re.search(r"install --directory --owner 1000 .*\\\n(.*)", DOCKERFILE)[1].split()
    assert re.findall("^USER (.*)", DOCKERFILE, re.MULTILINE) == ["1000"]
    for service in ours().values():
        assert "user" not in service
        assert {v["target"] for v in service["volumes"] if v["type"] == "volume"} <= set(owned)
    engine = services()["elasticsearch"]
    assert engine["environment"]["path.repo"] == SNAPSHOT_FOLDER
    assert (
        mounts(engine)[SNAPSHOT_FOLDER]["source"] == mounts(services()["secrets"])[SNAPSHOT_FOLDER]["source"]
    )


def test_each_service_mounts_the_secrets_it_names_and_those_facing_the_web_no_others(tmp_path):
    Vault(tmp_path).fill()
    for service in services().values():
        for path in map(PurePosixPath, re.findall(r"/secrets/\w+/[\w.-]+", json.dumps(service))):
            assert (tmp_path / path.relative_to("/secrets")).exists()
            assert mounts(service)[str(path.parent)]["source"] == f"secrets-{path.parent.name}"
    for name, own in (("crawler", "atalaia"), ("desk", "atalaia"), ("kibana", "kibana")):
        assert [target for target in mounts(services()[name]) if "secrets" in target] == [f"/secrets/{own}"]


def test_security_is_on_and_nothing_is_sent_to_elastic():
    assert services()["elasticsearch"]["environment"]["xpack.security.enabled"] == "true"
    kibana = yaml.safe_load((ROOT / "docker" / "kibana.yml").read_text())
    assert [
        kibana[key] for key in ("telemetry.optIn", "newsfeed.enabled", "map.includeElasticMapsService")
    ] == [False] * 3


@pytest.mark.parametrize("overlays", [(), (DEMO,)])
def test_commands_and_settings_exist_in_our_command_line(overlays):
    for service in ours(*overlays).values():
        command, arguments = typer.main.get_command(app), list(service["command"])
        while hasattr(command, "get_command"):
            command = command.get_command(None, arguments.pop(0))
        assert command.make_context("atalaia", arguments).args == []

        settings = load_settings(ROOT / "config", service.get("environment", {}))
        not_settings = {"TZ", "ATALAIA_CONFIG", "ATALAIA_DATA", UNATTENDED}
        for variable in service.get("environment", {}).keys() - not_settings:
            section, key = variable.lower().removeprefix("atalaia_").split("_", 1)
            assert hasattr(getattr(settings, section), key), variable


def test_the_three_jobs_do_their_work_with_only_what_compose_gives_them(tmp_path):
    """Each runs as a plain process that sees its own volumes, against stand-ins for Elastic's servers."""

    def run(name, *command, hosts=()):
        service, root = services()[name], tmp_path / name
        for target, volume in mounts(service).items():
            source = tmp_path / "volumes" / volume["source"]  # a bind's source is absolute, and wins
            source.mkdir(parents=True, exist_ok=True)
            (link := root / target[1:]).parent.mkdir(parents=True, exist_ok=True)
            if not link.exists():
                link.symlink_to(source)
        given = dict(re.findall(r"(ATALAIA_\w+)=(\S+)", DOCKERFILE)) | service.get("environment", {})
        moved = {k: f"{root}{v}" if v.startswith("/") else dict(hosts).get(v, v) for k, v in given.items()}
        assert all(
            value.startswith("http://127.0.0.1:") for key, value in moved.items() if key.endswith("_URL")
        )
        command = list(command or service["command"])
        command += ["--secrets", root / "secrets"] if command[0] == "setup" else []
        done = subprocess.run(
            [*COMMAND, *command], env=clean_environment() | moved, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done

    started = run("secrets")
    logins = dict(line.split()[-2:] for line in run("secrets", "setup", "logins").stdout.splitlines())
    assert not any(password in started.stdout + started.stderr for password in logins.values())
    with (
        serving(SecurityStandIn(password=logins["elastic"])) as engine,
        serving(KibanaStandIn(login=("elastic", logins["elastic"]))) as kibana,
    ):
        hosts = {"http://elasticsearch:9200": engine.url, "http://kibana:5601": kibana.url}
        run("setup", hosts=hosts)
        run("dashboards", hosts=hosts)
        password = run("dashboards", "kibana", "add-user", "ana", hosts=hosts).stdout.strip()
    assert ("dashboard", "atalaia-panorama") in kibana.objects
    assert engine.users["analista"]["password"] == logins["analista"]
    assert engine.users["ana"]["password"] == password
    volumes, crawler = tmp_path / "volumes", services()["crawler"]["environment"]
    service_password = (
        volumes / "secrets-atalaia" / Path(crawler["ATALAIA_ENGINE_PASSWORD_FILE"]).name
    ).read_text()
    assert engine.users[crawler["ATALAIA_ENGINE_USERNAME"]]["password"] == service_password
    kibana_settings = yaml.safe_load((volumes / "secrets-kibana" / "secrets.yml").read_text())
    assert engine.users["kibana_system"]["password"] == kibana_settings["elasticsearch.password"]


def test_hadolint_accepts_the_dockerfile():
    done = subprocess.run(
        [Path(sys.executable).with_name("hadolint"), ROOT / "Dockerfile"], capture_output=True
    )
    assert done.returncode == 0, done.stdout.decode()


def test_actionlint_accepts_the_workflow_which_tests_the_stacks_own_elasticsearch():
    workflow = ROOT / ".github/workflows/tests.yml"
    done = subprocess.run([actionlint(), workflow], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    engines = yaml.safe_load(workflow.read_text())["jobs"]["tests"]["strategy"]["matrix"]["include"]
    assert [engine["image"] for engine in engines] == ["", services()["elasticsearch"]["image"]]


def test_the_build_context_holds_all_that_the_image_is_made_from():
    sent = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    copied = set(re.findall(r"^COPY (?:--chmod=\d+ )?(\w\S*) ", DOCKERFILE, re.MULTILINE))
    assert {
        "pyproject.toml",
        project["project"]["readme"],
        *wheel["packages"],
        *wheel["force-include"],
        *copied,
    } == sent
    assert all((ROOT / name).exists() for name in sent)


def test_the_health_check_follows_the_reply():
    def check(url):
        return subprocess.run(
            [sys.executable, ROOT / "docker" / "healthcheck", url], capture_output=True
        ).returncode

    with serving(KibanaStandIn(faults=[("GET", (503, {}))])) as server:
        assert [check(f"{server.url}/api/status") for _ in range(2)] == [1, 0]
    assert check(f"http://127.0.0.1:{free_port()}/") == 1
