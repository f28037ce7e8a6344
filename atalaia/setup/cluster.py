"""Gives a new Elasticsearch its users, roles and nightly snapshots."""

from __future__ import annotations

import time

from elasticsearch import ApiError

from atalaia.setup.vault import Vault
from dashboards.kibana.analysts import ANALYST_ROLE, put_analyst_role
from ir.article import Document
from ir.engine import ENGINE_ERRORS, Engine, explain
from ir.errors import AtalaiaError

SERVICE_USER = "atalaia"
FIRST_ANALYST = "analista"
SNAPSHOT_REPOSITORY = "atalaia"
SNAPSHOT_FOLDER = "/snapshots"

_POLL_SECONDS = 2.0
# A node that is starting answers 401 until it has recovered its security index, and 408 while it is red.
_STARTING_STATUSES = (401, 408, 429, 500, 502, 503, 504)


def service_role(prefix: str) -> Document:
    return {
        "cluster": ["monitor"],  # to tell whether the engine is up, and to follow its own tasks
        "indices": [{"names": [f"{prefix}-*"], "privileges": ["manage", "read", "write"]}],
    }


def snapshot_policy(prefix: str) -> Document:
    return {
        "schedule": "0 30 6 * * ?",  # seconds first, in UTC: 03:30 in São Paulo
        "name": f"<{prefix}-{{now/d}}>",
        "repository": SNAPSHOT_REPOSITORY,
        # The global state brings Kibana's objects and the users with it.
        "config": {"indices": [f"{prefix}-*"], "include_global_state": True},
        "retention": {"expire_after": "14d", "min_count": 3, "max_count": 14},
    }


def prepare_cluster(engine: Engine, vault: Vault, wait_seconds: float) -> None:
    """`engine` must be signed in as a superuser. While the node is starting, the whole job is tried again."""
    deadline = time.monotonic() + wait_seconds
    while True:
        try:
            require_elasticsearch(engine)
            _put_users(engine, vault)
            return _schedule_snapshots(engine)
        except ENGINE_ERRORS as error:
            left = deadline - time.monotonic()
            if left <= 0 or (isinstance(error, ApiError) and error.status_code not in _STARTING_STATUSES):
                raise AtalaiaError(f"{engine.address}: {explain(error)}") from error
            time.sleep(min(_POLL_SECONDS, left))


def require_elasticsearch(engine: Engine) -> None:
    if not (product := engine.describe()).startswith("Elasticsearch"):
        raise AtalaiaError(f"{engine.address} is {product}; Kibana and its users need Elasticsearch")


def _put_users(engine: Engine, vault: Vault) -> None:
    security, prefix = engine.client.security, engine.prefix
    service = f"{prefix}_service"
    security.change_password(username="kibana_system", body={"password": vault.read("kibana/system")})
    security.put_role(name=service, body=service_role(prefix))
    put_analyst_role(engine)
    security.put_user(
        username=SERVICE_USER, body={"password": vault.read("atalaia/engine"), "roles": [service]}
    )
    # A person's login is made once: they may have changed its password, or an admin disabled it.
    found = engine.client.options(ignore_status=404).security.get_user(username=FIRST_ANALYST)
    if FIRST_ANALYST not in found.body:
        login = {"password": vault.read("admin/analyst"), "roles": [ANALYST_ROLE]}
        security.put_user(username=FIRST_ANALYST, body=login)


def _schedule_snapshots(engine: Engine) -> None:
    repository = {"type": "fs", "settings": {"location": SNAPSHOT_FOLDER}}
    engine.client.snapshot.create_repository(name=SNAPSHOT_REPOSITORY, body=repository)
    # An operator may have changed the hour or the retention in Kibana.
    policy = f"{engine.prefix}-nightly"
    if policy not in engine.client.options(ignore_status=404).slm.get_lifecycle(policy_id=policy).body:
        engine.client.slm.put_lifecycle(policy_id=policy, body=snapshot_policy(engine.prefix))
