"""Tells when the engine's disk is full. Its own errors seldom say so: it fails a shard, then times out."""

from __future__ import annotations

from ir.engine import ENGINE_ERRORS, Engine, explain

# The private node takes no writes below this.
MIN_FREE_MEGABYTES = 500
_WAIT_SECONDS = 3


def disk_trouble(engine: Engine) -> str | None:
    """None when every node has room, or when the engine will not say."""
    try:
        # Each node answers this by itself, even after a full disk has left the cluster without a leader.
        reply = engine.client.options(request_timeout=_WAIT_SECONDS).nodes.stats(metric="fs")
    except ENGINE_ERRORS:
        return None
    nodes = reply.body.get("nodes", {}) if isinstance(reply.body, dict) else {}
    free = {
        node.get("name", key): node.get("fs", {}).get("total", {}).get("available_in_bytes")
        for key, node in nodes.items()
    }
    full = sorted(
        name for name, size in free.items() if size is not None and size < MIN_FREE_MEGABYTES * 2**20
    )
    if not full:
        return None
    where = f"under {MIN_FREE_MEGABYTES} MB free on node {', '.join(full)}"
    return f"the engine's disk is full ({where}); free space there"


def diagnose(engine: Engine, error: Exception) -> str:
    """As `explain`, unless a full disk lies behind the error."""
    return disk_trouble(engine) or explain(error)
