"""A real nginx that ends TLS in front of the desk, with the configuration that docs/desk.md gives."""

import re
import socket
import subprocess
from contextlib import contextmanager

import trustme

from tests.support.system import require
from tests.support.tools import ROOT
from tests.support.waiting import wait_until

_FRAME = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate server.pem; ssl_certificate_key server.pem;
        {documented}
    }}
}}
"""


@contextmanager
def nginx(folder, port, desk_port):
    """Yields the path of the certificate that vouches for it."""
    folder.mkdir()
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    (documented,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/desk.md").read_text(), re.S)
    documented = documented.replace("127.0.0.1:8000", f"127.0.0.1:{desk_port}")
    (folder / "nginx.conf").write_text(_FRAME.format(port=port, documented=documented))
    command = [require("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:

        def listens():
            assert process.poll() is None, (folder / "error.log").read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(listens)
            yield str(folder / "authority.pem")
        finally:
            process.terminate()
