"""An article's earlier versions in the engine: the first and the latest are kept."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime

from ir.article import Article
from ir.engine import Engine
from ir.revision import is_significant_change
from ir.save_queue import delete_documents

# Besides the first and the current one. A page with a counter or a clock in its text changes at every fetch.
LATEST_KEPT = 20
_MOST_COMPARED = 200


def earlier_versions(engine: Engine, stored: Article) -> list[Article]:
    """Oldest first. Unlike a search, this sees what has only just been written."""
    numbers = dict.fromkeys([1, *range(1, stored.version)[-_MOST_COMPARED:]])
    body = {"ids": [f"{stored.id}-{number}" for number in numbers]}
    docs = engine.client.mget(index=engine.alias("versions"), body=body)["docs"]
    return [Article.from_document(doc["_source"]) for doc in docs if doc.get("found")]


def was_superseded(engine: Engine, stored: Article, arrived: Article) -> bool:
    """Whether this reading has been a version already, as when a batch is repeated after a crash."""
    seen = _seen(arrived)
    if stored.version == 1 or seen >= _seen(stored):
        return False
    earlier = earlier_versions(engine, stored)
    if dropped_count([*earlier, stored]) and _seen(earlier[0]) < seen < _seen([*earlier, stored][1]):
        return True
    return any(_seen(old) <= seen and not is_significant_change(old, arrived) for old in earlier)


def drop_surplus(engine: Engine, superseded: Iterable[Article]) -> None:
    """Makes room for versions that were just stored. An imported article's first may have any number."""
    ids = [
        f"{old.id}-{surplus}"
        for old in superseded
        if (surplus := old.version - LATEST_KEPT) > 1
        and any(each.version < surplus for each in earlier_versions(engine, old))
    ]
    delete_documents(engine, "versions", ids)


def dropped_count(versions: Sequence[Article]) -> int:
    """How many are missing between the first and the last of an article's versions."""
    return versions[-1].version - versions[0].version + 1 - len(versions) if versions else 0


def _seen(article: Article) -> datetime:
    return article.date_modify or article.date_download
