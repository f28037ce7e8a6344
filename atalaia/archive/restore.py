"""Fills an installation from a verified backup."""

from __future__ import annotations

import gzip
import json
import os
from contextlib import ExitStack
from pathlib import Path

from elasticsearch import helpers

from atalaia.archive.manifest import CONFIG_FOLDER, DESK_FILE, Manifest, index_file, locate
from atalaia.archive.progress import tracked
from atalaia.archive.restored_config import RestoredConfig
from atalaia.config.folder import find_config_dir
from atalaia.console import console
from atalaia.context import Context
from atalaia.desk import open_desk
from dashboards.desk.transfer import is_database_empty, load_database
from ir.engine import KINDS, Engine
from ir.errors import AtalaiaError
from ir.indices import current_index, ensure_indices
from ir.locks import indexer_lock
from ir.snapshots import delete_indices

_MAX_REQUEST_BYTES = 5 * 1024 * 1024
_BORROWED = "That place is named by the backup's settings.yaml; to restore somewhere else, add --keep-config"


def restore_backup(folder: Path, manifest: Manifest, overwrite: bool, keep_config: bool) -> None:
    """A restore that is refused changes nothing."""
    config = RestoredConfig(find_config_dir(os.environ))
    stores_before = _stores(Context(os.environ))
    with ExitStack() as stack:
        is_borrowed = False
        try:
            for name in () if keep_config else manifest.config_files:
                config.place(locate(folder, f"{CONFIG_FOLDER}/{name}"), overwrite)
            context = Context.load()
            is_borrowed = _stores(context) != stores_before
            engine = stack.enter_context(context.engine())
            stack.enter_context(indexer_lock(context.data_dir))
            open_desk(context)
            # A drill on another machine must not wipe the installation that the backup came from.
            if is_borrowed or not overwrite:
                _refuse_unless_empty(engine, "" if is_borrowed else "; add --overwrite to replace it all")
            load_database(locate(folder, DESK_FILE))
        except BaseException as error:
            config.undo()
            if is_borrowed and isinstance(error, AtalaiaError):
                raise AtalaiaError(f"{error}. {_BORROWED}") from error
            raise
        for note in config.notes:
            console.print(note)
        try:
            _replace_indices(context, engine, folder, manifest)
        except BaseException:
            console.print("The restore is incomplete. Run it again with --overwrite.")
            raise


def _stores(context: Context) -> tuple[object, ...]:
    settings = context.settings
    return settings.data, settings.engine.url, settings.index.prefix, settings.desk.database_url


def _refuse_unless_empty(engine: Engine, mend: str) -> None:
    # Health and the portal list are only the crawler's latest report.
    counts = {engine.alias(kind): _count(engine, kind) for kind in KINDS if kind not in ("health", "portals")}
    held = [f"{count:,} in {alias} at {engine.address}" for alias, count in counts.items() if count]
    if not is_database_empty():
        held.append("accounts in the desk")
    if held:
        raise AtalaiaError(f"nothing was restored, as there is data already ({'; '.join(held)}){mend}")


def _replace_indices(context: Context, engine: Engine, folder: Path, manifest: Manifest) -> None:
    # New indices have a new identity, which tells the crawler to fetch what the backup lacks.
    delete_indices(engine, [current_index(engine, kind) for kind in KINDS])
    ensure_indices(engine, context.synonyms())
    # What was forgotten is barred before anything else can arrive.
    for kind, expected in sorted(manifest.documents.items(), key=lambda item: item[0] != "forgotten"):
        with gzip.open(locate(folder, index_file(kind))) as lines:
            helpers.bulk(
                engine.client.options(request_timeout=300),
                tracked(map(json.loads, lines), f"Restoring {kind}", expected),
                index=engine.alias(kind),
                max_chunk_bytes=_MAX_REQUEST_BYTES,
                max_retries=5,
                require_alias=True,
            )
        if (found := _count(engine, kind)) < expected:
            raise AtalaiaError(f"{engine.alias(kind)} holds {found:,} of the backup's {expected:,} documents")


def _count(engine: Engine, kind: str) -> int:
    engine.client.options(request_timeout=300).indices.refresh(index=engine.alias(kind))
    return int(engine.client.count(index=engine.alias(kind))["count"])
