"""Writes the private node's configuration and starts its process."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

from atalaia.engine.account import give_to_node, process_identity

OUTPUT_FILE = "output.log"

_LOGGING = """\
status = error
appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = [%node_name] %p %m%n
appender.console.filter.threshold.type = ThresholdFilter
appender.console.filter.threshold.level = error
appender.file.type = RollingFile
appender.file.name = file
appender.file.fileName = ${sys:opensearch.logs.base_path}/engine.log
appender.file.filePattern = ${sys:opensearch.logs.base_path}/engine.%i.log
appender.file.layout.type = PatternLayout
appender.file.layout.pattern = %d{ISO8601} [%node_name] %p %c{1.} %m%n
appender.file.policies.type = Policies
appender.file.policies.size.type = SizeBasedTriggeringPolicy
appender.file.policies.size.size = 5MB
appender.file.strategy.type = DefaultRolloverStrategy
appender.file.strategy.max = 2
rootLogger.level = info
rootLogger.appenderRef.console.ref = console
rootLogger.appenderRef.file.ref = file
"""


def launch(prefix: Path, folder: Path, port: int, heap: str, **overrides: object) -> subprocess.Popen[bytes]:
    """Starts a node in a session of its own, so that it outlives the command that needed it first."""
    home = prefix / "libexec" / "opensearch"
    config, data, logs, tmp = (give_to_node(folder / name) for name in ("config", "data", "logs", "tmp"))
    settings = {
        "cluster.name": "atalaia",
        "node.name": f"local-{port}",
        "discovery.type": "single-node",
        "network.host": "127.0.0.1",
        "http.port": port,
        "transport.port": 0,
        "path.data": str(data),
        "path.logs": str(logs),
        # The default marks are percentages, which stop writes on a large disk with many gigabytes free.
        "cluster.routing.allocation.disk.watermark.low": "1gb",
        "cluster.routing.allocation.disk.watermark.high": "750mb",
        "cluster.routing.allocation.disk.watermark.flood_stage": "500mb",
    }
    # The packaged options send the collector's log and heap dumps into the program's own folder.
    packaged = (home / "config" / "jvm.options").read_text().splitlines()
    jvm = [line for line in packaged if not re.search("logs/|HeapDump|-Xm|java.io.tmpdir", line)]
    files = {
        "opensearch.yml": json.dumps(settings | overrides, indent=1),
        "jvm.options": "\n".join([*jvm, f"-Xms{heap}", f"-Xmx{heap}", ""]),
        "log4j2.properties": _LOGGING,
    }
    for name, text in files.items():
        # The node's user owns this folder, so what is already there is not followed or trusted.
        (config / name).unlink(missing_ok=True)
        with (config / name).open("x") as file:
            os.fchmod(file.fileno(), 0o644)
            file.write(text)
    environment = {
        "PATH": os.defpath,
        "LC_ALL": "C.UTF-8",
        "OPENSEARCH_JAVA_HOME": str(prefix / "lib" / "jvm"),
        "OPENSEARCH_PATH_CONF": str(config),
        "OPENSEARCH_TMPDIR": str(tmp),
        # Not in jvm.options, which the start script splits at spaces: macOS has one in every data folder.
        "JDK_JAVA_OPTIONS": shlex.join([f"-Djava.io.tmpdir={tmp}", f"-XX:ErrorFile={logs}/crash.log"]),
    }
    with (folder / OUTPUT_FILE).open("wb") as output:
        return subprocess.Popen(
            [home / "bin" / "opensearch"],
            cwd=tmp,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            **process_identity(),
        )
