"""Takes mail from an IMAP folder, leaving it unread and in place. It runs in a worker process."""

from __future__ import annotations

import imaplib
import socket
import ssl
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from crawler.posts.senders import listed_sender

MAX_MAIL_BYTES = 25 * 1024 * 1024
_MAILS_AT_ONCE = 50
_HEAD_BYTES = 64 * 1024


@dataclass(frozen=True, kw_only=True)
class Folder:
    host: str
    addresses: tuple[str, ...]  # those that passed the guard; the name is not resolved again
    port: int
    starts_with_tls: bool
    verify_tls: bool
    user: str
    password: str = field(repr=False)
    name: str
    senders: tuple[str, ...]
    timeout_seconds: float


@dataclass(frozen=True)
class Fetched:
    received: datetime
    raw: bytes
    is_whole: bool  # else only its head was fetched: it is too large, or from nobody listed


@dataclass(frozen=True)
class Haul:
    validity: int = 0
    last_uid: int = 0
    mails: tuple[Fetched, ...] = ()
    has_more: bool = False
    failure: tuple[str, str] | None = None  # a cause, and words that are never the server's


class _Connection(imaplib.IMAP4):
    def __init__(self, folder: Folder) -> None:
        self._folder, self._tls = folder, ssl.create_default_context()
        if not folder.verify_tls:
            self._tls.check_hostname, self._tls.verify_mode = False, ssl.CERT_NONE
        super().__init__(folder.host, folder.port, folder.timeout_seconds)
        if not folder.starts_with_tls:
            try:
                self.starttls(self._tls)
            except imaplib.IMAP4.error as error:
                self.shutdown()
                raise ssl.SSLError("the server offers no STARTTLS") from error

    def _create_socket(self, timeout: float) -> socket.socket:
        *others, last = self._folder.addresses
        for address in others:
            with suppress(OSError):
                return self._secured(socket.create_connection((address, self.port), timeout))
        return self._secured(socket.create_connection((last, self.port), timeout))

    def _secured(self, plain: socket.socket) -> socket.socket:
        return (
            self._tls.wrap_socket(plain, server_hostname=self.host) if self._folder.starts_with_tls else plain
        )


class _Client(IMAPClient):  # type: ignore[misc]
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        super().__init__(folder.host, folder.port, timeout=folder.timeout_seconds)
        self.normalise_times = False

    def _create_IMAP4(self) -> imaplib.IMAP4:
        return _Connection(self._folder)


def fetch_mail(folder: Folder, validity: int | None, last_uid: int, since: date) -> Haul:
    """The next few after `last_uid`. When the folder was renumbered, it starts over from `since`."""
    try:
        with _Client(folder) as imap:
            if folder.password.isascii() and folder.user.isascii():
                imap.login(folder.user, folder.password)
            else:
                imap.plain_login(folder.user, folder.password)
            try:
                found = imap.select_folder(folder.name, readonly=True)[b"UIDVALIDITY"]
            except imaplib.IMAP4.abort:
                raise
            except imaplib.IMAP4.error:
                return Haul(failure=("unknown_account", f"no folder {folder.name!r}"))
            return _haul(imap, folder, found, last_uid if found == validity else 0, since)
    except LoginError as error:
        is_passing = "UNAVAILABLE" in str(error) or isinstance(error.__context__, imaplib.IMAP4.abort)
        return Haul(failure=("server_error" if is_passing else "token_refused", ""))
    except ssl.SSLError as error:
        return Haul(failure=("tls", str(getattr(error, "verify_message", None) or error)[:200]))
    except TimeoutError:
        return Haul(failure=("timeout", ""))
    except ConnectionRefusedError:
        return Haul(failure=("refused", f"{folder.host}:{folder.port}"))
    except (OSError, imaplib.IMAP4.error) as error:
        return Haul(failure=("connection", type(error).__name__))


def _haul(imap: _Client, folder: Folder, validity: int, last_uid: int, since: date) -> Haul:
    # `N:*` always includes the last mail, even when N is beyond it.
    uids = sorted(uid for uid in imap.search(["UID", f"{last_uid + 1}:*", "SINCE", since]) if uid > last_uid)
    wanted = ["RFC822.SIZE", "INTERNALDATE", f"BODY.PEEK[HEADER]<0.{_HEAD_BYTES}>"]
    heads = imap.fetch(uids[:_MAILS_AT_ONCE], wanted)
    mails: list[Fetched] = []
    for uid in uids[:_MAILS_AT_ONCE]:
        last_uid = uid
        if (head := heads.get(uid)) is None:  # it was moved away meanwhile
            continue
        raw, whole = head.get(b"BODY[HEADER]<0>") or b"", None
        if head[b"RFC822.SIZE"] <= MAX_MAIL_BYTES and listed_sender(raw, folder.senders):
            whole = imap.fetch([uid], ["BODY.PEEK[]"]).get(uid, {}).get(b"BODY[]")
        mails.append(Fetched(head[b"INTERNALDATE"].astimezone(UTC), whole or raw, whole is not None))
        if sum(len(mail.raw) for mail in mails) > MAX_MAIL_BYTES:
            break
    return Haul(validity, last_uid, tuple(mails), has_more=bool(uids) and last_uid < uids[-1])
