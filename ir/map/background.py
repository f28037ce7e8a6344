"""Draws a map in a child process, whose memory is given back when it ends."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping

from ir.errors import AtalaiaError
from ir.map.records import Progress, TopicMap


def draw_map_apart(texts: Mapping[str, str], seed: int, progress: Progress) -> TopicMap:
    """Should this process die, the child ends at its next report, which finds the pipe closed."""
    if not texts:
        return TopicMap()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as job:
        json.dump({"texts": dict(texts), "seed": seed}, job)
        job.seek(0)
        command = [sys.executable, "-P", "-m", "ir.map.drawing"]
        with subprocess.Popen(command, stdin=job, stdout=subprocess.PIPE, text=True) as child:
            for message in map(json.loads, child.stdout or ()):
                if "map" in message:
                    return TopicMap.from_document(message["map"])
                progress(message["progress"])
    raise AtalaiaError(f"the process that draws the map ended with status {child.returncode}")
