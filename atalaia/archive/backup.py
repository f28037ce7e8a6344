"""Copies an installation into a folder while it runs."""

from __future__ import annotations

import gzip
import os
import shutil
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path

from atalaia.archive.manifest import (
    CONFIG_FOLDER,
    DESK_FILE,
    INDEX_FOLDER,
    MANIFEST_FILE,
    Manifest,
    checksum,
    index_file,
    write_manifest,
)
from atalaia.archive.progress import tracked
from atalaia.context import Context
from atalaia.desk import open_desk
from dashboards.desk.transfer import dump_database
from ir.article import Document
from ir.engine import KINDS, Engine
from ir.errors import AtalaiaError, InputError
from ir.export.formats import json_line
from ir.locks import indexer_lock

_DRAFT = ".unfinished"
_PARTS = (CONFIG_FOLDER, INDEX_FOLDER, DESK_FILE, MANIFEST_FILE)
_COMPRESSION_LEVEL = 3  # higher levels cost much more time than they save space


def check_destination(folder: Path, overwrite: bool) -> None:
    # A disk mounted there is empty but for its file system's own folder.
    names = {path.name for path in folder.glob("*")} - {_DRAFT, "lost+found"}
    is_backup = {MANIFEST_FILE, INDEX_FOLDER, DESK_FILE} <= names
    if is_backup and not overwrite:
        raise InputError(f"{folder} already holds a backup; name another folder, or add --overwrite")
    if names and not is_backup:
        raise InputError(f"{folder} is not empty; name a new or empty folder")


def make_backup(context: Context, engine: Engine, folder: Path) -> Manifest:
    """A backup already in the folder stays whole until the new one is."""
    draft = folder / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    draft.mkdir(mode=0o700)
    try:
        manifest = _write(context, engine, draft)
        for part in reversed(_PARTS):
            if (folder / part).exists():
                (folder / part).rename(draft / f"old-{part}")
        for part in _PARTS:
            (draft / part).rename(folder / part)
        _sync(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return manifest


def _write(context: Context, engine: Engine, folder: Path) -> Manifest:
    # They hold passwords and other people's text.
    for name in (CONFIG_FOLDER, INDEX_FOLDER):
        (folder / name).mkdir(mode=0o700)
    for path in context.config_dir.glob("[!.]*"):
        if path.is_file():
            shutil.copyfile(path, folder / CONFIG_FOLDER / path.name)
    # The desk goes first, so that every article it refers to is in the backup.
    open_desk(context)
    desk_rows = dump_database(folder / DESK_FILE)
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
    for path in folder.rglob("*"):
        _sync(path)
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


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
