"""Copies an installation into a folder while it runs."""

from __future__ import annotations

import gzip
import shutil
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path

from atalaia.archive.destination import drafting, reading
from atalaia.archive.last_backup import note_backup
from atalaia.archive.manifest import (
    CONFIG_FOLDER,
    DESK_FILE,
    DRAFT_FOLDER,
    INDEX_FOLDER,
    MANIFEST_FILE,
    Manifest,
    checksum,
    index_file,
    locate,
    write_manifest,
)
from atalaia.archive.progress import tracked
from atalaia.archive.shrinkage import refuse_if_far_smaller
from atalaia.context import Context
from atalaia.desk import open_desk
from dashboards.desk.transfer import dump_database
from ir.article import Document
from ir.engine import KINDS, Engine
from ir.errors import AtalaiaError, InputError
from ir.export.formats import json_line
from ir.locks import indexer_lock

_COMPRESSION_LEVEL = 3  # higher levels cost much more time than they save space


def check_destination(folder: Path, overwrite: bool) -> bool:
    """Whether there is a backup to replace."""
    with reading(folder):
        # A disk mounted there is empty but for its file system's own folder.
        names = {path.name for path in folder.glob("*")} - {DRAFT_FOLDER, "lost+found"}
        is_backup = all(locate(folder, name).exists() for name in (MANIFEST_FILE, INDEX_FOLDER, DESK_FILE))
    if is_backup and not overwrite:
        raise InputError(f"{folder} already holds a backup; name another folder, or add --overwrite")
    if names and not is_backup:
        raise InputError(f"{folder} is not empty; name a new or empty folder")
    return is_backup


def make_backup(
    context: Context,
    engine: Engine,
    folder: Path,
    overwrite: bool = True,
    force: bool = False,
    with_key: bool = True,
) -> Manifest:
    """A backup already there stays until the new one is whole. Only `force` lets a far smaller one in."""
    with drafting(folder) as draft:
        replaces = check_destination(folder, overwrite)  # another may have finished since the caller looked
        manifest = _write(context, engine, draft, with_key)
        if replaces and not force:
            refuse_if_far_smaller(draft, folder)
    note_backup(context.data_dir, folder, manifest.created)
    return manifest


def _write(context: Context, engine: Engine, folder: Path, with_key: bool) -> Manifest:
    # They hold passwords and other people's text.
    for name in (CONFIG_FOLDER, INDEX_FOLDER):
        (folder / name).mkdir(mode=0o700)
    for path in context.config_dir.glob("[!.]*"):
        if path.is_file():
            shutil.copyfile(path, folder / CONFIG_FOLDER / path.name)
    # The desk goes first, so that every article it refers to is in the backup.
    open_desk(context)
    desk_rows = dump_database(folder / DESK_FILE, with_key)
    with indexer_lock(context.data_dir):
        created = datetime.now(UTC)
        snapshots = {kind: _snapshot(engine, kind) for kind in KINDS}
    # A snapshot that is not read expires, so the small ones go first.
    documents: dict[str, int] = {
        kind: _write_index(tracked(hits, f"Copying {kind}", count), folder / index_file(kind))
        for kind, (count, hits) in sorted(snapshots.items(), key=lambda item: item[1][0])
    }
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    sums = {path.relative_to(folder).as_posix(): checksum(path) for path in files}
    manifest = Manifest(
        release=version("atalaia"), created=created, documents=documents, desk_rows=desk_rows, sha256=sums
    )
    write_manifest(folder, manifest)
    return manifest


def _snapshot(engine: Engine, kind: str) -> tuple[int, Iterator[Document]]:
    """The index as it stands now, however it changes while the hits are read."""
    engine.client.indices.refresh(index=engine.alias(kind))
    counted = engine.client.count(index=engine.alias(kind))
    if counted["_shards"]["successful"] < counted["_shards"]["total"]:
        raise AtalaiaError(f"part of {engine.alias(kind)} is unavailable, so a backup would be incomplete")
    hits = engine.scan(kind)
    return counted["count"], chain(list(islice(hits, 1)), hits)


def _write_index(hits: Iterable[Document], path: Path) -> int:
    count = 0
    with gzip.open(path, "wb", _COMPRESSION_LEVEL) as file:
        for hit in hits:
            file.write(json_line({"_id": hit["_id"], "_source": hit["_source"]}))
            count += 1
    return count
