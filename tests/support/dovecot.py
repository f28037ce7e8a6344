"""A real IMAP server, with TLS, that runs without privileges."""

import grp
import imaplib
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import trustme

from tests.support.system import require
from tests.support.waiting import wait_until

USER, PASSWORD = "plantao@sesp.example", "senha-que-nao-pode-vazar"
_COMMON = """
base_dir = {folder}/run
state_dir = {folder}/run
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = required
auth_failure_delay = 0
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain}
  }}
  inet_listener imaps {{
    port = {port}
    ssl = yes
  }}
}}
"""
_UNTIL_2_3 = """
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
mail_location = maildir:{folder}/mail
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
"""
_FROM_2_4 = """dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
ssl_server_cert_file = {folder}/server.pem
ssl_server_key_file = {folder}/server.pem
mail_driver = maildir
mail_path = {folder}/mail
mail_uid = {user}
mail_gid = {group}
passdb static {{
  password = {password}
}}
"""


class Dovecot:
    def __init__(self, folder):
        self.authority, self.port, self.plain_port = folder / "authority.pem", _free_port(), _free_port()

    @contextmanager
    def session(self):
        context = ssl.create_default_context(cafile=self.authority)
        with imaplib.IMAP4_SSL("localhost", self.port, ssl_context=context, timeout=60) as client:
            client.login(USER, PASSWORD)
            yield client

    def deliver(self, folder, *mails, hours_ago=1.0):
        with self.session() as client:
            client.create(folder)
            for mail in mails:
                assert client.append(folder, None, time.time() - 3600 * hours_ago, bytes(mail))[0] == "OK"


@contextmanager
def dovecot():
    program = require("dovecot", "dovecot-imapd")
    require("/usr/lib/dovecot/imap", "dovecot-imapd")
    account = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
    # Not under pytest's folder, which that account cannot enter and whose path is too long for a socket.
    with tempfile.TemporaryDirectory(prefix="dovecot-") as name:
        folder, authority = Path(name), trustme.CA()
        server = Dovecot(folder)
        authority.cert_pem.write_to_path(server.authority)
        authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        is_old = subprocess.check_output([program, "--version"], text=True) < "2.4"
        values = {
            "user": account.pw_name,
            "group": grp.getgrgid(account.pw_gid).gr_name,
            "password": PASSWORD,
        }
        values |= {"folder": folder, "port": server.port, "plain": server.plain_port}
        (folder / "conf").write_text(((_UNTIL_2_3 if is_old else _FROM_2_4) + _COMMON).format(**values))
        for path in (folder, *folder.iterdir()):
            shutil.chown(path, account.pw_uid, account.pw_gid)
        as_account = {"user": account.pw_uid, "group": account.pw_gid} if os.getuid() == 0 else {}
        with subprocess.Popen([program, "-F", "-c", folder / "conf"], **as_account) as process:

            def listens():
                assert process.poll() is None, "Dovecot did not start"
                with socket.socket() as probe:
                    return probe.connect_ex(("127.0.0.1", server.port)) == 0

            try:
                wait_until(listens)
                yield server
            finally:
                process.terminate()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
