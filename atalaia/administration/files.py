"""The desk's `Administration`, over this installation's config folder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from atalaia import sweep_request
from atalaia.administration.portals import PortalEntries
from atalaia.administration.portuguese import refusing
from atalaia.administration.regions import RegionEntries
from atalaia.administration.synonyms import with_rules
from atalaia.administration.topics import TopicEntries
from atalaia.administration.trials import Trials
from atalaia.config import saving
from atalaia.config.addresses import parse_address
from atalaia.config.delimited import UnclearColumnError, table_text
from atalaia.config.line_changes import taken_back
from atalaia.config.portals import find_left_out
from atalaia.config.text import MAX_BYTES, decode_text
from atalaia.context import Context
from dashboards.desk.administration.contract import (
    FILE_NAMES,
    Edit,
    Entry,
    File,
    NotWritable,
    Preview,
    Refusal,
    Trial,
    Values,
)
from ir.analysis.synonyms import parse_synonyms
from ir.article import Article

_TOO_LARGE = f"O arquivo passa do limite de {MAX_BYTES // 2**20} MB."


class _Entries(Protocol):
    def __hash__(self) -> int: ...

    def entries(self, text: str) -> list[Entry]: ...

    def edited(self, text: str, old: Entry | None, number: int, values: Values | None) -> str: ...


class ConfigFiles:
    def __init__(self, context: Context) -> None:
        self._context, settings = context, context.settings
        self._portals = PortalEntries(settings.desk.allow_private_portals)
        self._regions = RegionEntries(settings.enrich.state)
        self._kinds: dict[File, _Entries] = {
            "portals": self._portals,
            "regions": self._regions,
            "topics": TopicEntries(),
        }
        self._trials = Trials(settings.crawl)

    def text(self, file: File) -> str:
        with refusing():
            return saving.text_in_force(self._path(file))

    def is_writable(self, file: File) -> bool:
        return saving.is_writable(self._path(file))

    def entries(self, file: File, text: str) -> list[Entry]:
        with refusing(with_lines=True):
            if file == "synonyms":
                return [Entry(rule, {}, rule) for rule in parse_synonyms(text, FILE_NAMES[file])]
            return list(_entries(self._kinds[file], text))

    def left_out(self, portals: str) -> Sequence[tuple[str, str]]:
        with refusing(with_lines=True):
            return _left_out(portals)

    def with_entry(self, file: File, text: str, key: str | None, values: Values | None) -> Edit:
        number, old = self._find(file, text, key)
        with refusing():
            return Edit(file, text, self._kinds[file].edited(text, old, number, _tidy(values)))

    def with_text(self, file: File, text: str, typed: str) -> Edit:
        if file == "portals":  # it would pass by the guard on private addresses and on secrets
            raise Refusal("A lista de portais é alterada portal por portal.")
        after = decode_text(f"{typed.rstrip()}\n".encode(errors="replace"))
        if len(after.encode()) > MAX_BYTES:
            raise Refusal(_TOO_LARGE)
        self.entries(file, after)
        return Edit(file, text, after)

    def table_text(self, name: str, data: bytes) -> str:
        if len(data) > MAX_BYTES:
            raise Refusal(_TOO_LARGE)
        with refusing():
            return table_text(data, name)

    def with_table(self, file: File, name: str, table: str, choices: Mapping[str, str]) -> Preview:
        text, name = self.text(file), name.replace(":", " ")
        self.entries(file, text)
        with refusing(with_lines=True):
            if file == "synonyms":
                return with_rules(text, table)
            try:
                kind = self._portals if file == "portals" else self._regions
                return kind.with_table(text, name, table, choices)
            except UnclearColumnError as doubt:
                return Preview(
                    Edit(file, text, text), doubt.columns.headings, doubt.columns.taken, doubt.role
                )

    def without(self, edit: Edit) -> Edit:
        def stamps(text: str) -> Counter[str]:
            return Counter(entry.stamp for entry in self.entries(edit.file, text))

        now = self.text(edit.file)
        before, after, present = stamps(edit.before), stamps(edit.after), stamps(now)
        text = edit.before if now == edit.after else taken_back(edit.before, edit.after, now)
        # Lines that fit may still give another entry a key that was added to this one since.
        is_untouched = after - before <= present
        if text is None or not is_untouched or stamps(text) != present - (after - before) + (before - after):
            raise Refusal("O mesmo trecho foi alterado depois. Desfaça antes a alteração mais recente.")
        return Edit(edit.file, now, text)

    def save(self, edit: Edit) -> None:
        if not self.is_writable(edit.file):
            raise NotWritable("a pasta de configuração ou o arquivo é somente leitura")
        try:
            with refusing():
                saving.replace_text(self._path(edit.file), edit.before, edit.after)
        except saving.ChangedMeanwhileError as error:
            raise Refusal("O arquivo acaba de ser alterado por outra pessoa. Nada foi gravado.") from error
        except OSError as error:
            raise NotWritable(f"o sistema respondeu “{error.strerror}”") from error

    def start_trial(self, key: str | None, values: Values, page: str | None = None) -> str:
        _, old = self._find("portals", self.text("portals"), key) if key else (-1, None)
        with refusing():
            portal = self._portals.portal(old, _tidy(values) or {}) if not old or old.can_be_tried else None
        if portal is None or portal.secret:
            why = "Fontes que usam senha ou token não são examinadas daqui"
            raise Refusal(f"{why}. Depois de adicionadas, a página Portais mostra a situação delas.")
        with refusing("page"):
            page = page and parse_address(page)
        return self._trials.start(portal, page)

    def trial(self, name: str) -> Trial | None:
        return self._trials.get(name)

    def tagged(self, topics: str, title: str, text: str) -> tuple[Article, Mapping[str, str]]:
        from ir.enrich.pipeline import enrich
        from ir.enrich.rules import load_rules

        with refusing(with_lines=True):
            rules = load_rules(topics, FILE_NAMES["topics"], self._context.settings.enrich)
        url = "https://portal.example/"
        article = Article(url=url, title=title, maintext=text, date_download=datetime.now(UTC))
        return enrich(article, rules), rules.topic_labels

    def rules_version(self) -> str:
        with refusing(with_lines=True):
            return self._context.rules().version

    def ask_for_sweep(self) -> None:
        sweep_request.ask_for_sweep(self._context.data_dir)

    def sweep_asked_at(self) -> datetime | None:
        return sweep_request.asked_at(self._context.data_dir)

    def _path(self, file: File) -> Path:
        return self._context.config_dir / FILE_NAMES[file]

    def _find(self, file: File, text: str, key: str | None) -> tuple[int, Entry | None]:
        found = next(((at, e) for at, e in enumerate(self.entries(file, text)) if e.key == key), (-1, None))
        if key is not None and found[1] is None:
            raise Refusal(f"“{key}” não está mais na lista: outra pessoa removeu ou renomeou.")
        return found


@lru_cache(maxsize=8)  # every view of the Portais page asks, and a long list takes seconds to read
def _entries(kind: _Entries, text: str) -> list[Entry]:
    return kind.entries(text)


@lru_cache(maxsize=1)
def _left_out(portals: str) -> Sequence[tuple[str, str]]:
    return tuple((url, why.portuguese) for _, url, why in find_left_out(portals, FILE_NAMES["portals"]))


def _tidy(values: Values | None) -> Values | None:
    """Text as the file's reader will give it back: on one line, with plain spaces."""

    def tidy(value: object) -> object:
        if isinstance(value, list):
            return list(filter(None, map(tidy, value)))
        if not isinstance(value, str):
            return value
        text = decode_text(value.encode(errors="replace"))
        return "".join(c if c.isprintable() else " " for c in text).strip()

    return None if values is None else {field: tidy(value) for field, value in values.items()}
