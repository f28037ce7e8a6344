"""The engine as it stands: its version, nodes and clock, and the indices in use. Nothing is written."""

from __future__ import annotations

import time
from collections.abc import Iterator
from datetime import UTC, datetime

from atalaia.doctor.findings import Finding, failed, ok, warning
from atalaia.doctor.host import LOW_BYTES, SET_THE_CLOCK
from ir.article import Document
from ir.disk import disk_trouble
from ir.engine import KINDS, Engine
from ir.indices import FORMAT

_INTENDED = ("Elasticsearch 9.", "OpenSearch 3.")
_CLOCK_SECONDS = 30
# Elasticsearch places no new index on a disk this full, unless that much is still free.
_ELASTIC_SHARE, _ELASTIC_HEADROOM_BYTES = 0.9, 150 * 2**30
_WRITE_BLOCKS = ("write", "read_only", "read_only_allow_delete")


def check_version(engine: Engine) -> Iterator[Finding]:
    server = engine.describe()
    if server.startswith(_INTENDED):
        yield ok(server)
    else:
        yield warning(f"Atalaia was not written for {server}", "use Elasticsearch 9 or OpenSearch 3")


def check_nodes(engine: Engine) -> Iterator[Finding]:
    if trouble := disk_trouble(engine):
        yield failed(trouble.partition("; ")[0], "free space there, to over 2 GB")
        return
    is_elastic, findings = engine.describe().startswith("Elasticsearch"), []
    asked_at = time.time()
    nodes = engine.client.nodes.stats(metric="fs")["nodes"].values()
    answered_at = time.time()
    for node in nodes:
        name, disk, its_time = node["name"], node["fs"]["total"], node["timestamp"] / 1000
        free, used = disk["available_in_bytes"], 1 - disk["available_in_bytes"] / disk["total_in_bytes"]
        if free < LOW_BYTES or (is_elastic and used >= _ELASTIC_SHARE and free < _ELASTIC_HEADROOM_BYTES):
            detail = f"the disk of node {name} is {used:.0%} full, with {free / 2**30:.1f} GB free"
            findings.append(warning(detail, "free space there, before it refuses new indices and writes"))
        if (apart := max(asked_at - its_time, its_time - answered_at)) > _CLOCK_SECONDS:
            detail = f"the clock of node {name} is {apart:.0f} s from this host's"
            findings.append(failed(detail, f"on both, {SET_THE_CLOCK}"))
    yield from findings or [ok(f"{len(nodes)} with room on disk, and a clock that agrees with this host's")]


def check_indices(engine: Engine) -> Iterator[Finding]:
    aliases = [engine.alias(kind) for kind in KINDS]
    found = engine.client.indices.get(index=aliases, ignore_unavailable=True, expand_wildcards="all").body
    findings = [finding for name, index in found.items() for finding in _check_index(name, index)]
    if missing := set(aliases).difference(found, *(index["aliases"] for index in found.values())):
        detail = f"missing: {', '.join(sorted(missing))}" if found else f"there is no {engine.alias('*')}"
        advice = "'atalaia up' makes them. If they held data, check index.prefix or restore a backup"
        findings.append(warning(detail, advice))
    if found and engine.client.cluster.health(index=list(found))["status"] == "red":
        advice = "start the node that holds them, or restore a backup; the engine's log has the cause"
        findings.append(failed("some shards are unavailable", advice))
    yield from findings or _check_latest_article(engine)


def _check_index(name: str, index: Document) -> Iterator[Finding]:
    stamp, settings = index["mappings"].get("_meta", {}).get("format"), index["settings"]["index"]
    if stamp is None:
        yield failed(f"{name} was not made by Atalaia", "choose another index.prefix")
    elif stamp > FORMAT:
        yield failed(f"{name} was written by a newer Atalaia", "upgrade Atalaia")
    if settings.get("verified_before_close") == "true":
        yield failed(f"{name} is closed", "run 'atalaia status', which opens it")
    for block in _WRITE_BLOCKS:
        if settings.get("blocks", {}).get(block) == "true":
            lift = f'PUT /{name}/_settings {{"index.blocks.{block}": null}}'
            yield failed(f"{name} takes no writes", f"free the engine's disk, or lift the block: {lift}")


def _check_latest_article(engine: Engine) -> Iterator[Finding]:
    body = {"size": 0, "track_total_hits": True, "aggs": {"latest": {"max": {"field": "date_indexed"}}}}
    reply = engine.search("articles", body)
    latest = (reply["aggregations"]["latest"]["value"] or 0) / 1000
    if latest > time.time() + _CLOCK_SECONDS:
        when = f"{datetime.fromtimestamp(latest, UTC):%Y-%m-%d %H:%M} UTC"
        yield warning(f"an article was written at {when}, so a clock is or was wrong", SET_THE_CLOCK)
    else:
        yield ok(f"all {len(KINDS)} are open; articles: {reply['hits']['total']['value']:,}")
