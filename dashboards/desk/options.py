"""What admins may set about the desk."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import timedelta
from ipaddress import ip_address
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from ir.urls import is_web_url

ALL_INTERFACES = ("0.0.0.0", "::")
_DATABASE_SCHEMES = ("postgres", "postgresql")


@dataclass(frozen=True, kw_only=True)
class DeskOptions:
    # The address to listen on. 0.0.0.0 opens the desk to the network: put TLS in front of it.
    host: str = "127.0.0.1"
    port: int = 8000
    # The address that analysts type, such as https://atalaia.example. Links in alerts start with it.
    public_url: str | None = None
    # Further host names by which the desk is reached.
    allowed_hosts: tuple[str, ...] = ()
    # The IP address of the reverse proxy whose X-Forwarded-For and -Proto are believed; "*" for any.
    trusted_proxy: str | None = None
    # postgresql://user:password@host/name. None keeps a SQLite file in the data folder.
    database_url: str | None = field(default=None, repr=False)
    # Kibana's address as analysts' browsers reach it. None shows no link to Kibana.
    kibana_url: str | None = None
    # The time zone in which dates are shown and days begin.
    timezone: str = "America/Sao_Paulo"
    # Requests served at once.
    threads: int = 24  # with fewer than there are analysts, quick pages queue behind slow ones
    # How long a login lasts.
    session_length: timedelta = timedelta(days=7)
    # After this many wrong passwords for an account from one address, it must wait `login_lockout`.
    login_attempts: int = 5
    login_lockout: timedelta = timedelta(minutes=15)
    # Lets the desk's admins probe and list private addresses, and so read whatever this server can reach.
    allow_private_portals: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.port < 65536:
            raise ValueError("port must be between 1 and 65535")
        if self.public_url and not (
            is_web_url(self.public_url) and urlsplit(self.public_url)[2:] in (("", "", ""), ("/", "", ""))
        ):
            raise ValueError("public_url must look like https://atalaia.example, without a path")
        if self.kibana_url and not is_web_url(self.kibana_url):
            raise ValueError("kibana_url must look like http://host:5601")
        if self.database_url and self.database_url.partition("://")[0] not in _DATABASE_SCHEMES:
            raise ValueError("database_url must look like postgresql://user:password@host/name")
        if self.trusted_proxy and self.trusted_proxy != "*":
            try:
                ip_address(self.trusted_proxy)
            except ValueError:
                raise ValueError('trusted_proxy must be one IP address, or "*"') from None
        if self.threads < 1 or self.login_attempts < 1:
            raise ValueError("threads and login_attempts must be at least 1")
        if self.session_length < timedelta(minutes=1):
            raise ValueError("session_length must be at least 1m")
        try:
            ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            raise ValueError("timezone must be a name such as America/Sao_Paulo") from None

    @property
    def public_host(self) -> str:
        """With its port, which a proxy may leave out of the Host header."""
        return urlsplit(self.url).netloc.lower()

    @property
    def url(self) -> str:
        """Where analysts find the desk, without a final slash."""
        if self.public_url:
            return self.public_url.rstrip("/")
        host = "127.0.0.1" if self.host in ALL_INTERFACES else self.host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"
