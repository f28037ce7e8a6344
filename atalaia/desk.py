"""Opens the desk's Django project for a command: the server, the alert loop, backup or restore."""

from __future__ import annotations

from django.db import connections

from atalaia.administration.files import ConfigFiles
from atalaia.context import Context
from dashboards.desk import startup
from dashboards.desk.runtime import Runtime
from ir.engine import Engine
from ir.indices import ensure_indices


def open_desk(context: Context, engine: Engine | None = None) -> None:
    """Import the desk's models only after this. A command that needs just the database passes no engine."""
    startup.open_desk(runtime_of(context, engine))


def ids_in_collections(context: Context, engine: Engine) -> frozenset[str]:
    """What removal by age must spare."""
    open_desk(context, engine)
    from dashboards.desk.collections.upkeep import held_ids

    try:
        return held_ids(engine)
    finally:
        connections.close_all()  # the next call may be an hour away


def runtime_of(context: Context, engine: Engine | None) -> Runtime:
    settings = context.settings
    return Runtime(
        data_dir=context.data_dir,
        engine=engine,
        options=settings.desk,
        search=settings.search,
        alerts=settings.alerts,
        map=settings.map,
        topic_labels=lambda: context.rules().topic_labels,
        regions=context.regions,
        state=settings.enrich.state,
        create_indices=lambda: ensure_indices(engine, context.synonyms()) if engine else None,
        administration=ConfigFiles(context),
    )
