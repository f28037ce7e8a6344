import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from shutil import chown

from tests.support.system import require
from tests.support.waiting import free_port


@contextmanager
def postgres_url():
    """A throwaway PostgreSQL server on a free loopback port."""
    # Debian keeps the server's programs off PATH.
    initdb = max(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), default="initdb")
    programs = Path(require(initdb, "postgresql")).parent
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="atalaia-test-postgres-") as folder:
        if user:
            chown(folder, user)

        def run(program, *args):
            command = [programs / program, "-D", f"{folder}/data", *args]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=desk", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        run("pg_ctl", "start", "-l", f"{folder}/log", "-o", f"-F -h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgresql://desk@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
