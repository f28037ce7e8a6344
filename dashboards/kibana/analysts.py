"""Analysts' logins to Kibana. They are Elasticsearch users, so they are made in the engine."""

from __future__ import annotations

import re

from dashboards.kibana.objects import Json
from ir.engine import Engine
from ir.errors import InputError

# Saved pages, their requests, corrections and the list of forgotten articles are not for Kibana.
# Nor are notes and states of review, which only the desk's database has.
READABLE_KINDS = ("articles", "versions", "health", "incidents")
_FEATURES = (
    "feature_discover_v2.all",
    "feature_dashboard_v2.all",
    "feature_visualize_v2.all",
    "feature_savedQueryManagement.all",
)
# One role whatever the index prefix, as Kibana holds one set of dashboards: its users follow a new prefix.
ANALYST_ROLE = "atalaia_analyst"


def analyst_role(prefix: str) -> Json:
    """Changes no data, but may save searches, charts and dashboards."""
    # Kibana asks for the alias, and for the index behind it when one article is opened.
    names = [f"{prefix}-{kind}{number}" for kind in READABLE_KINDS for number in ("", "-??????")]
    return {
        "cluster": [],
        "indices": [{"names": names, "privileges": ["read", "view_index_metadata"]}],
        "applications": [
            {"application": "kibana-.kibana", "privileges": list(_FEATURES), "resources": ["space:default"]}
        ],
    }


def put_analyst_role(engine: Engine) -> None:
    engine.client.security.put_role(name=ANALYST_ROLE, body=analyst_role(engine.prefix))


def check_login(login: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._@-]{0,99}", login):
        raise InputError(
            f"{login!r} cannot be a login: use up to 100 unaccented letters, digits, '.', '_', '-' or '@'"
        )


def add_analyst(engine: Engine, login: str, password: str, full_name: str | None, *, reset: bool) -> None:
    """With `reset`, gives an existing analyst the new password. Either way the role is renewed."""
    check_login(login)
    security = engine.client.security
    existing = engine.client.options(ignore_status=404).security.get_user(username=login).body.get(login)
    if existing is None:
        if reset:
            raise InputError(f"there is no user {login}; leave --reset out to create one")
        put_analyst_role(engine)
        security.put_user(
            username=login, body={"password": password, "roles": [ANALYST_ROLE], "full_name": full_name}
        )
    elif ANALYST_ROLE not in existing["roles"]:
        raise InputError(f"{login} already exists and is not an analyst; choose another login")
    elif not reset:
        raise InputError(f"{login} already exists; add --reset to give them a new password")
    else:
        put_analyst_role(engine)
        security.change_password(username=login, body={"password": password})
