import re
import socket
from contextlib import suppress

import requests

from tests.support.waiting import free_port, wait_until


def serve(atalaia, port):
    process = atalaia.start("desk", "serve", env=atalaia.env | {"ATALAIA_DESK_PORT": str(port)})

    def answers():
        assert process.poll() is None, process.log.read_text()
        with suppress(requests.ConnectionError):
            return requests.get(f"http://127.0.0.1:{port}/healthz").ok

    wait_until(answers)
    return process


def passwords(output):
    return re.findall(r"password: (\S+)", output)


def log_in(port, password):
    url = f"http://127.0.0.1:{port}/entrar/"
    with requests.Session() as session:
        token = session.get(url).cookies["atalaia_csrf"]
        return session.post(url, {"username": "admin", "password": password, "csrfmiddlewaretoken": token})


def test_the_first_password_is_shown_once_and_a_command_resets_it(atalaia):
    port = free_port()
    first = serve(atalaia, port)
    (password,) = passwords(first.log.read_text())
    assert "Ainda não há notícias" in log_in(port, password).text
    assert requests.get(f"http://127.0.0.1:{port}/static/django_htmx/htmx-2.min.js").ok
    token = atalaia.run("desk", "add-token").stdout.strip()
    articles = requests.get(
        f"http://127.0.0.1:{port}/api/articles", headers={"Authorization": f"Bearer {token}"}
    )
    assert articles.json()["total"] == 0
    first.terminate()
    assert first.wait(30) == 0
    assert not any(
        password.encode() in path.read_bytes() for path in atalaia.data.rglob("*") if path.is_file()
    )

    atalaia.env["ATALAIA_ENGINE_URL"] = f"http://127.0.0.1:{free_port()}"
    assert passwords(serve(atalaia, port).log.read_text()) == []
    (new,) = passwords(atalaia.run("desk", "reset-password").stdout)
    assert "senha incorretos" in log_in(port, password).text
    assert "O motor de busca está fora do ar" in log_in(port, new).text


def test_mistakes_are_named(atalaia):
    atalaia.env["ATALAIA_ENGINE_URL"] = f"http://127.0.0.1:{free_port()}"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = atalaia.run(
            "desk", "serve", env=atalaia.env | {"ATALAIA_DESK_PORT": str(taken.getsockname()[1])}
        )
    assert (busy.returncode, busy.stdout, "cannot listen" in busy.stderr) == (1, "", True)
    assert len(passwords(atalaia.run("desk", "add-user", "Ana").stdout)) == 1
    unknown = atalaia.run("desk", "reset-password", "bia")
    assert (unknown.returncode, "the accounts are: ana" in unknown.stderr) == (2, True)
