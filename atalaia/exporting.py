"""What the commands that write JSON Lines, CSV or XLSX have in common."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ir.errors import InputError
from ir.export.formats import FORMATS


class FormatName(StrEnum):
    jsonl = "jsonl"
    csv = "csv"
    xlsx = "xlsx"


FormatOption = Annotated[
    FormatName | None,
    typer.Option("--format", case_sensitive=False, help="By default the file's extension, else jsonl."),
]
OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", dir_okay=False, help="Write this file, not standard output.")
]


def chosen_format(format_name: FormatName | None, output: Path | None) -> str:
    extension = output.suffix.lower().removeprefix(".") if output else ""
    name = format_name or (extension if extension in FORMATS else "jsonl")
    if name == "xlsx" and output is None and sys.stdout.isatty():
        raise InputError("a workbook cannot be shown on a terminal; add --output FILE.xlsx")
    if output and not output.parent.is_dir():
        raise InputError(f"there is no folder {output.parent}")
    return name


def write_chunks(chunks: Iterable[bytes], path: Path | None) -> None:
    """Without a path, to standard output. A failure leaves no half file, and spares the old one."""
    if path is None:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
        return
    is_stream = path.exists() and not path.is_file()
    draft = path if is_stream else path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        if not is_stream:
            draft.replace(path)
    finally:
        if not is_stream:
            draft.unlink(missing_ok=True)
