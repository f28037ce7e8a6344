"""Logs: readable lines on standard error, and JSON lines in rotating files."""

from __future__ import annotations

import json
import logging
import os
import re
import sys
from contextlib import suppress
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path

from atalaia.options import LogOptions

FILE_BYTES = 5 * 1024 * 1024
FILES_KEPT = 3

_OURS = ("atalaia", "crawler", "dashboards", "ir")
_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
        }
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info)
        return json.dumps(_extra_fields(record) | entry, default=str)


class TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        level = "" if record.levelno <= logging.INFO else f"{record.levelname.lower()}: "
        unsaid = {k: v for k, v in _extra_fields(record).items() if str(v) not in record.message}
        extra = "".join(f" {key}={value}" for key, value in unsaid.items())
        # Messages quote portals, whose text must not forge a line or drive the terminal.
        return _CONTROL.sub(" ", f"{self.formatTime(record, '%H:%M:%S')} {level}{record.message}{extra}")


class _StandardError(logging.Handler):
    """Looks the stream up at each line, since a progress display replaces it while it runs."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            print(self.format(record), file=sys.stderr, flush=True)
        except (OSError, ValueError):
            self.handleError(record)


class _LogFile(RotatingFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        # Two runs of a command may share the file; when the other has rotated it, follow to the new one.
        if self.stream and not self._is_current(self.stream.fileno()):
            with suppress(OSError):
                self.stream.close()
            self.stream = None
        super().emit(record)

    def _is_current(self, descriptor: int) -> bool:
        try:
            return os.path.samestat(os.fstat(descriptor), Path(self.baseFilename).stat())
        except OSError:
            return False

    def handleError(self, record: logging.LogRecord) -> None:
        """With the disk full, the line still reaches standard error; a traceback per line would bury it."""


def configure_logging(options: LogOptions, file: Path | None = None) -> None:
    screen = _StandardError()
    screen.setFormatter(JsonFormatter() if options.format == "json" else TextFormatter())
    handlers: list[logging.Handler] = [screen]
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        handlers.append(_LogFile(file, maxBytes=FILE_BYTES, backupCount=FILES_KEPT - 1, delay=True))
        handlers[-1].setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=handlers, force=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(options.level.upper())
    # It logs every retry with a traceback; we report the outcome once, in words.
    logging.getLogger("elastic_transport").setLevel(logging.CRITICAL)


def _extra_fields(record: logging.LogRecord) -> dict[str, object]:
    return {key: value for key, value in vars(record).items() if key not in _STANDARD_FIELDS}
