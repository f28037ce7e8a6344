"""Debian's cron on a spool of its own: in a mount namespace, where the machine's crontabs are hidden."""

import os
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.support.installation import end
from tests.support.system import require, unavailable
from tests.support.waiting import wait_until

_PRIVATE_MOUNTS = """
mount --bind "$0/spool" /var/spool/cron/crontabs
mount --bind "$0/run" /run
mount --bind "$0/empty" /etc/cron.d
mount --bind "$0/crontab" /etc/crontab
exec "$@"
"""
_DAY_SECONDS = 86400


class PrivateCron:
    def __init__(self, folder):
        for name in ("spool", "run", "empty"):
            (folder / name).mkdir(parents=True)
        (folder / "crontab").touch(mode=0o644)
        self._inside = [require("unshare", "util-linux"), "--mount", "sh", "-ec", _PRIVATE_MOUNTS, folder]
        self._pid_file, self.daemon = folder / "run" / "crond.pid", None

    def run(self, command, environment=None):
        return subprocess.run([*self._inside, *command], env=environment, capture_output=True, text=True)

    def start_just_before(self, hour):
        """Cron wakes once a minute, so it is given a time zone in which that hour is seconds away."""
        for seconds in (3, 30):  # the second, on a machine too busy to start it in time
            due = int(time.time()) + seconds
            behind = (due - hour * 3600) % _DAY_SECONDS
            zone = f"ZZZ+{behind // 3600}:{behind // 60 % 60:02}:{behind % 60:02}"
            self._pid_file.unlink(missing_ok=True)
            command = [*self._inside, require("cron"), "-f", "-L", "0"]
            self.daemon = subprocess.Popen(command, env={"PATH": os.defpath, "TZ": zone})
            wait_until(self._pid_file.exists, interval=0.05)
            if time.time() < due - 1:
                return
            end(self.daemon)


@contextmanager
def private_cron(folder):
    require("cron")
    if os.geteuid():
        pytest.skip("cron starts jobs only when it runs as root")
    cron = PrivateCron(folder)
    if refusal := cron.run(["true"]).stderr:
        unavailable(f"cannot give cron a spool of its own: {refusal}")
    try:
        yield cron
    finally:
        if cron.daemon:
            end(cron.daemon)
