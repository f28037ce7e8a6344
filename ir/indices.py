"""One numbered index of each kind, behind an alias, stamped with its format."""

from __future__ import annotations

import time
import uuid
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from elasticsearch import BadRequestError

from ir.analysis.settings import analysis_settings
from ir.article import Document
from ir.engine import KINDS, Engine
from ir.errors import AtalaiaError
from ir.mappings import PROPERTIES, TEXT_FIELDS

# Raise it when fields are added: older indices then receive them on first use.
FORMAT = 3
SEARCHABLE_KINDS = ("articles", "saved")
_JUST_MADE_SECONDS = 30
_TIMED_OUT = 408


class NewerFormatError(AtalaiaError):
    """An index was written by a later release."""


def ensure_indices(engine: Engine, synonyms: Sequence[str] = ()) -> None:
    """Creates what is missing, migrates what is older and reopens what a crash left closed."""
    found = _describe(engine, [engine.alias(kind) for kind in KINDS])
    missing = []
    for kind in KINDS:
        alias = engine.alias(kind)
        if alias in found:
            raise AtalaiaError(f"the index {alias} was not made by Atalaia; choose another index.prefix")
        name = next((name for name, index in found.items() if alias in index["aliases"]), None)
        if name is None:
            missing.append(kind)
        else:
            _bring_up_to_date(engine, kind, name, found[name])

    def create(kind: str) -> None:
        create_first(engine, kind, index_body(engine, kind, synonyms, uuid.uuid4().hex))

    # Side by side, the engine makes them in a few changes of its state instead of two each.
    with ThreadPoolExecutor(len(KINDS)) as pool:
        list(pool.map(create, missing))


def articles_identity(engine: Engine) -> str:
    """Survives reindexing, and changes when the articles are wiped."""
    (index,) = engine.client.indices.get_mapping(index=engine.alias("articles")).body.values()
    return str(index["mappings"]["_meta"]["identity"])


def current_index(engine: Engine, kind: str) -> str:
    (name,) = engine.client.indices.get_alias(name=engine.alias(kind), index=f"{engine.alias(kind)}-*").body
    return str(name)


def index_name(engine: Engine, kind: str, number: int) -> str:
    return f"{engine.alias(kind)}-{number:06d}"


def index_body(engine: Engine, kind: str, synonyms: Sequence[str], identity: str) -> Document:
    options = engine.index
    index: Document = {"number_of_shards": options.shards if kind == "articles" else 1}
    if options.replicas is None:
        index["auto_expand_replicas"] = "0-1"
    else:
        index["number_of_replicas"] = options.replicas
    settings: Document = {"index": index}
    if kind in SEARCHABLE_KINDS:
        # Kibana sends a bare word with no field list.
        index["query"] = {"default_field": list(TEXT_FIELDS)}
        # Every write asks for its own refresh. One each second would cut a large batch into more segments.
        index["refresh_interval"] = "10s"
        settings["analysis"] = analysis_settings(synonyms)
    return {"settings": settings, "mappings": _mappings(kind, {"identity": identity})}


def _mappings(kind: str, meta: Document) -> Document:
    return {"dynamic": "strict", "_meta": meta | {"format": FORMAT}, "properties": PROPERTIES[kind]}


def _describe(engine: Engine, aliases: list[str]) -> Document:
    reply = engine.client.indices.get(index=aliases, ignore_unavailable=True, expand_wildcards="all")
    return dict(reply.body)


def create_first(engine: Engine, kind: str, body: Document) -> None:
    """The kind's first index and its alias, even if another command is making them too."""
    name, alias = index_name(engine, kind, 1), engine.alias(kind)
    try:
        engine.client.indices.create(index=name, body=body | {"aliases": {alias: {}}})
    except BadRequestError as error:
        if error.error != "resource_already_exists_exception":
            raise
        # Another command made it first, or its alias was removed by hand.
        engine.client.indices.put_alias(index=name, name=alias)
        _wait_for_shards(engine, name, body["settings"]["index"]["number_of_shards"])


def _wait_for_shards(engine: Engine, name: str, count: int) -> None:
    """An index that another command is making is listed, and even yellow, before it can be searched."""
    client = engine.client.options(ignore_status=_TIMED_OUT)
    client.cluster.health(index=name, wait_for_active_shards=count, timeout="20s")


def _bring_up_to_date(engine: Engine, kind: str, name: str, index: Document) -> None:
    meta = index["mappings"].get("_meta", {})
    if "format" not in meta:
        raise AtalaiaError(f"the index {name} was not made by Atalaia; choose another index.prefix")
    if meta["format"] > FORMAT:
        raise NewerFormatError(
            f"the index {name} has format {meta['format']}, and this Atalaia reads up to {FORMAT}; "
            "upgrade Atalaia"
        )
    settings = index["settings"]["index"]
    if settings.get("verified_before_close") == "true":
        engine.client.indices.open(index=name)
    if abs(time.time() - int(settings["creation_date"]) / 1000) < _JUST_MADE_SECONDS:
        _wait_for_shards(engine, name, int(settings["number_of_shards"]))
    if meta["format"] < FORMAT:
        engine.client.indices.put_mapping(index=name, body=_mappings(kind, meta))
    replicas = engine.index.replicas
    if replicas is not None and (
        int(settings["number_of_replicas"]) != replicas
        or settings.get("auto_expand_replicas", "false") != "false"
    ):
        change = {"index": {"auto_expand_replicas": "false", "number_of_replicas": replicas}}
        engine.client.indices.put_settings(index=name, body=change)
