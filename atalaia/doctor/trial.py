"""What the crawler and the desk do, tried on indices of its own: no analyst or alert sees the article."""

from __future__ import annotations

import logging
import time
import uuid
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from elasticsearch import AuthorizationException

from atalaia.context import Context
from atalaia.doctor.findings import Finding, examine, failed, ok, warning
from ir.analysis.settings import SYNONYM_FILTER
from ir.analysis.synonyms import apply_synonyms
from ir.article import Article, Document
from ir.engine import ENGINE_ERRORS, Engine, explain
from ir.indices import current_index, ensure_indices
from ir.locks import indexer_lock
from ir.search.request import SearchRequest
from ir.search.results import search
from ir.snapshots import close_index, delete_indices
from ir.writer import Arrival

logger = logging.getLogger(__name__)

SEE_ENGINE_LOG = "the engine's log has the cause"

_MARK = "doctor-trial"
_ABANDONED_SECONDS = 3600
_TITLE = "Prisões após homicídio em Maringá"
_TEXT = "A Polícia Civil prendeu dois suspeitos de um homicídio em Maringá. As armas foram apreendidas."
_QUERY = "prisao homicidios maringa"  # as typed in haste: other accents, case and number


def run_trial(context: Context, engine: Engine) -> Iterator[Finding]:
    prefix = f"{engine.prefix}-{_MARK}-{uuid.uuid4().hex[:8]}"
    trial = replace(engine, index=replace(engine.index, prefix=prefix, shards=1, replicas=0))
    try:
        rights = list(examine("rights", _check_rights(trial), SEE_ENGINE_LOG))
        yield from rights
        if rights[-1].state == "ok":
            yield from examine("analyzer", _check_analyzer(context, engine, trial), SEE_ENGINE_LOG)
            yield from examine("trial", _write_and_search(context, trial), SEE_ENGINE_LOG)
    finally:
        try:
            _clean_up(engine, trial)
        except ENGINE_ERRORS as error:
            logger.warning("%s may be left, for a later run to delete: %s", trial.alias("*"), explain(error))


def _check_rights(trial: Engine) -> Iterator[Finding]:
    try:
        ensure_indices(trial)
        name = current_index(trial, "forgotten")
        trial.client.index(index=name, id="trial", body={"id": "trial"})
        trial.client.count(index=name)
        close_index(trial, name)
        trial.client.indices.open(index=name)
    except AuthorizationException as error:
        if error.error != "security_exception":
            raise
        indices = f"{trial.prefix.rpartition(f'-{_MARK}')[0]}-*"
        yield failed(f"the engine refused: {error}", f"give its user manage, read and write on {indices}")
    else:
        yield ok("may create, write, read and close indices")


def _check_analyzer(context: Context, engine: Engine, trial: Engine) -> Iterator[Finding]:
    apply_synonyms(trial, context.synonyms())
    wanted, in_use = _analysis(trial), _analysis(engine)
    if not set(_stems(trial, _QUERY)) <= set(_stems(trial, _TITLE)):
        yield failed(f"{_QUERY!r} is not read like {_TITLE!r}", "use Elasticsearch 9 or OpenSearch 3")
    elif not in_use or in_use == wanted:
        yield ok(f"joins accents, case and plurals; synonym rules: {len(context.synonyms())}")
    elif in_use | {"filter": in_use["filter"] | {SYNONYM_FILTER: wanted["filter"][SYNONYM_FILTER]}} == wanted:
        yield warning("the index has other synonyms than synonyms.txt", "'atalaia up' applies them")
    else:
        yield warning("the index was made with older analyzers", "run 'atalaia reindex'")


def _analysis(engine: Engine) -> Document:
    reply = engine.client.indices.get_settings(index=engine.alias("articles"), ignore_unavailable=True)
    return next((index["settings"]["index"].get("analysis", {}) for index in reply.body.values()), {})


def _stems(trial: Engine, text: str) -> list[str]:
    reply = trial.client.indices.analyze(index=trial.alias("articles"), body={"analyzer": "pt", "text": text})
    return [token["token"] for token in reply["tokens"]]


def _write_and_search(context: Context, trial: Engine) -> Iterator[Finding]:
    now = datetime.now(UTC)
    article = Article(url="https://doctor.example/trial", title=_TITLE, maintext=_TEXT, date_download=now)
    with TemporaryDirectory() as folder:  # a lock of its own, or it would wait for a running import
        (outcome,) = replace(context.writer(trial), lock=indexer_lock(Path(folder))).write([Arrival(article)])
    if outcome.result != "created":
        yield failed(f"an article was {outcome.result}: {outcome.reason}", SEE_ENGINE_LOG)
    elif search(trial, SearchRequest(text=_QUERY), context.settings.search).total != 1:
        yield failed(f"{_QUERY!r} does not find {_TITLE!r}", "look for its words in synonyms.txt")
    else:
        yield ok("an article was enriched, written and found")


def _clean_up(engine: Engine, trial: Engine) -> None:
    """Also removes what a killed run left."""
    found = engine.client.indices.get_settings(index=engine.alias(f"{_MARK}-*"), expand_wildcards="all").body
    old = (time.time() - _ABANDONED_SECONDS) * 1000
    made = {name: int(index["settings"]["index"]["creation_date"]) for name, index in found.items()}
    delete_indices(engine, [name for name in made if name.startswith(trial.prefix) or made[name] < old])
