"""Runs the desk's trials in a child process, one at a time, so that no portal can hold or crash the desk."""

from __future__ import annotations

import logging
import os
import pickle
import secrets
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import timedelta

from atalaia.running.parent import PARENT_VARIABLE
from crawler.options import CrawlOptions
from crawler.portal import Portal
from dashboards.desk.administration.contract import Refusal, Trial

logger = logging.getLogger(__name__)

# The probe stops asking after 45 s; the rest is for its last request and extraction.
TIME_LIMIT = timedelta(minutes=2)
_MOST_WAITING = 4
_MOST_KEPT = 50
_RUNNING = Trial()


class Trials:
    def __init__(self, options: CrawlOptions, time_limit: timedelta = TIME_LIMIT) -> None:
        self._options, self._time_limit = options, time_limit
        self._trials: dict[str, Trial] = {}
        self._running: dict[str, str] = {}  # what was asked -> its trial
        self._lock, self._turn = threading.Lock(), threading.Lock()

    def start(self, portal: Portal, page: str | None) -> str:
        """Asked again while it runs, it is the same trial."""
        asked = repr((portal, page))
        with self._lock:
            if asked in self._running:
                return self._running[asked]
            if len(self._running) >= _MOST_WAITING:
                raise Refusal("Há outros exames na fila. Tente de novo em um minuto.")
            name = self._running[asked] = secrets.token_hex(8)
            self._trials = dict([*self._trials.items(), (name, _RUNNING)][-_MOST_KEPT:])
        threading.Thread(target=self._serve, args=(asked, name, portal, page), daemon=True).start()
        return name

    def get(self, name: str) -> Trial | None:
        return self._trials.get(name)

    def _serve(self, asked: str, name: str, portal: Portal, page: str | None) -> None:
        try:
            with self._turn:
                trial = self._run(portal, page)
        except subprocess.TimeoutExpired:
            trial = Trial(
                failure="O exame passou do tempo limite e foi interrompido. O portal está muito lento."
            )
        except Exception:
            logger.exception("the trial of %s failed", portal.url)
            trial = Trial(failure="O exame falhou por um erro do Atalaia. A causa está no log do servidor.")
        with self._lock:
            self._trials[name] = trial
            del self._running[asked]

    def _run(self, portal: Portal, page: str | None) -> Trial:
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "atalaia.administration.trial_process"],
            env=os.environ | {PARENT_VARIABLE: str(os.getpid())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        ) as process:
            try:
                asked = pickle.dumps((portal, page, self._options))
                answer, _ = process.communicate(asked, self._time_limit.total_seconds())
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)  # with its extractors
        trial: Trial = pickle.loads(answer)
        return trial
