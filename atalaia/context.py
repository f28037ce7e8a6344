"""What a command starts from: the settings, the config files and the engine."""

from __future__ import annotations

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from atalaia.config.folder import default_config_dir, find_config_dir
from atalaia.config.portals import parse_saved_portals
from atalaia.config.reloading import Reloading
from atalaia.config.settings import Settings, load_settings, parse_settings
from atalaia.logs import configure_logging
from crawler.portal import Portal
from ir.errors import AtalaiaError, InputError

if TYPE_CHECKING:
    from ir.engine import Engine
    from ir.enrich.localities import Localities
    from ir.enrich.rules import Rules
    from ir.regions import Regions
    from ir.writer import ArticleWriter

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Set by `up` and by the cron entry: with nobody there to mend a bad edit, the last good config is used.
UNATTENDED = "ATALAIA_UNATTENDED"
_LOGGED_COMMANDS = ("up", "crawl", "watch", "saver", "alerts", "desk")
_LAST_GOOD = "last-good"
_ENGINE_WAIT_SECONDS = 5


class Context:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self.config_dir = find_config_dir(environment)
        self._unattended = bool(environment.get(UNATTENDED))
        self.settings = self._read_settings(environment)
        self.data_dir = self.settings.data
        self._portals = self._follow(self.config_dir / "portals.yaml", parse_saved_portals)
        self._rules = self._follow_own_or_default("topics.yaml", self._parse_rules)
        self._localities = self._follow(self.config_dir / "localities.csv", self._parse_localities)
        self._regions = self._follow_own_or_default("regions.yaml", self._parse_regions)
        self._synonyms = self._follow_own_or_default("synonyms.txt", _parse_synonyms, lenient=True)

    @classmethod
    def load(cls, environment: Mapping[str, str] = os.environ) -> Context:
        """The context of this process, with its data folder made and its logging set up."""
        context = cls(environment)
        context.data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
        command = next((name for name in sys.argv[1:2] if name in _LOGGED_COMMANDS), None)
        file = context.data_dir / "logs" / f"{command}.log" if command else None
        configure_logging(context.settings.log, file)
        if (context.config_dir / "settings.yaml").exists():
            context._last_good_settings(context.data_dir, environment)  # keeps the copy, or logs the mistake
        return context

    def portals(self) -> list[Portal]:
        """The enabled portals."""
        try:
            return [portal for portal in self._portals() if portal.enabled]
        except InputError as error:
            if (self.config_dir / "portals.yaml").exists():
                raise
            mend = f"make one with: atalaia init {self.config_dir}"
            raise InputError(f"there is no portals.yaml in {self.config_dir}; {mend}") from error

    def rules(self) -> Rules:
        has_table = (self.config_dir / "localities.csv").exists()
        return _with_localities(self._rules(), self._localities()) if has_table else self._rules()

    def regions(self) -> Regions:
        return self._regions()

    def synonyms(self) -> list[str]:
        return self._synonyms()

    @contextmanager
    def engine(self, required: bool = True) -> Iterator[Engine]:
        """The engine with its indices in place. Unless `required`, one that is away is only reported."""
        from atalaia.engine.node import LocalNode
        from ir.disk import diagnose
        from ir.engine import ENGINE_ERRORS, connect
        from ir.indices import ensure_indices

        options = self.settings.engine
        with ExitStack() as stack:
            if not options.url:
                url = stack.enter_context(LocalNode(self.data_dir, options).use(required))
                options = replace(options, url=url)
            engine = stack.enter_context(closing(connect(options, self.settings.index)))
            deadline = time.monotonic() + (_ENGINE_WAIT_SECONDS if required else 0)
            while not engine.is_available() and time.monotonic() < deadline:
                time.sleep(1)
            try:
                engine.describe()
                ensure_indices(engine, self.synonyms())
            except ENGINE_ERRORS as error:
                if required:
                    raise AtalaiaError(f"{engine.address}: {diagnose(engine, error)}") from error
                logger.warning("%s: %s", engine.address, diagnose(engine, error))
            yield engine

    def writer(self, engine: Engine, is_one_of_several: bool = False) -> ArticleWriter:
        from ir.lease import Lease
        from ir.locks import indexer_lock
        from ir.writer import ArticleWriter

        self.rules()  # a mistake in topics.yaml is told before any work starts
        lock = indexer_lock(self.data_dir)
        lease = Lease(engine) if is_one_of_several else None
        return ArticleWriter(
            engine, lock, self.rules, self.settings.enrich, self.synonyms, lease, self.regions
        )

    def apply_synonyms(self, engine: Engine) -> bool:
        """Makes any missing index and brings the synonyms up to date. True when they changed."""
        from ir.analysis.synonyms import apply_synonyms
        from ir.indices import ensure_indices
        from ir.locks import indexer_lock

        with indexer_lock(self.data_dir):
            ensure_indices(engine, self.synonyms())
            try:
                changed = apply_synonyms(engine, self.synonyms())
            except InputError as error:
                logger.warning("%s. Keeping the last good synonyms.", error)
                return False
        if changed:
            logger.info("applied the edited synonyms")
        return changed

    def _read_settings(self, environment: Mapping[str, str]) -> Settings:
        try:
            return load_settings(self.config_dir, environment)
        except InputError:
            has_file = (self.config_dir / "settings.yaml").exists()  # else the mistake is in a variable
            if not (has_file and self._unattended and environment.get("ATALAIA_DATA")):
                raise
            return self._last_good_settings(Path(environment["ATALAIA_DATA"]), environment)

    def _last_good_settings(self, data_dir: Path, environment: Mapping[str, str]) -> Settings:
        path = self.config_dir / "settings.yaml"
        spare = data_dir / _LAST_GOOD / path.name
        return Reloading(
            path, lambda text, _: parse_settings(text, path, environment), spare, self._unattended
        )()

    def _follow_own_or_default(
        self, name: str, parse: Callable[[str, str], T], lenient: bool = False
    ) -> Callable[[], T]:
        """The folder's own file takes over from the shipped one as soon as it is there."""
        path = self.config_dir / name
        own, shipped = (self._follow(file, parse, lenient) for file in (path, default_config_dir() / name))
        return lambda: own() if path.exists() else shipped()

    def _follow(self, path: Path, parse: Callable[[str, str], T], lenient: bool = False) -> Reloading[T]:
        return Reloading(path, parse, self.data_dir / _LAST_GOOD / path.name, lenient or self._unattended)

    def _parse_rules(self, text: str, name: str) -> Rules:
        from ir.enrich.rules import load_rules

        return load_rules(text, name, self.settings.enrich)

    def _parse_localities(self, text: str, name: str) -> Localities:
        from atalaia.config.localities import parse_localities
        from ir.enrich.localities import Localities

        state = self.settings.enrich.state
        return Localities(state.strip().upper(), parse_localities(text, name, state))

    def _parse_regions(self, text: str, name: str) -> Regions:
        from atalaia.config.regions import parse_regions

        return parse_regions(text, name, self.settings.enrich.state)


@lru_cache(maxsize=1)  # the same object while neither file changes, for those that remember by it
def _with_localities(rules: Rules, table: Localities) -> Rules:
    from ir.enrich.rules import with_localities

    return with_localities(rules, table.added)


def _parse_synonyms(text: str, name: str) -> list[str]:
    from ir.analysis.synonyms import parse_synonyms

    return parse_synonyms(text, name)
