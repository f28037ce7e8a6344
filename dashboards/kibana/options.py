"""Where Kibana is, and how to sign in to it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from ir.urls import is_web_url


@dataclass(frozen=True, kw_only=True)
class KibanaOptions:
    # Kibana's address, with its base path if it has one.
    url: str = field(default="http://127.0.0.1:5601", repr=False)
    # A user who may import saved objects. For add-user, one who may also manage security.
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    password_file: Path | None = None
    # The certificate authority that signed Kibana's certificate.
    ca_file: Path | None = None
    # How long to wait for a Kibana that is still starting.
    wait: timedelta = timedelta(minutes=5)

    def __post_init__(self) -> None:
        if not is_web_url(self.url):
            raise ValueError("url must look like http://host:5601")
