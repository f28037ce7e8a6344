"""The fields of each kind of index. Mappings are strict: an unknown field is refused, not guessed."""

from __future__ import annotations

from ir.article import Document
from ir.saved import REQUEST_PROPERTIES, SAVED_PROPERTIES

TEXT_FIELDS = ("title", "description", "maintext")

_KEYWORD = {"type": "keyword", "ignore_above": 4096}
_SHOWN_ONLY = {"type": "keyword", "index": False, "doc_values": False}
_DATE = {"type": "date"}
_INTEGER = {"type": "integer"}
_FLOAT = {"type": "float"}
_BOOLEAN = {"type": "boolean"}
_EXACT: Document = {"exact": {"type": "text", "analyzer": "pt_exact"}}
_PORTUGUESE: Document = {"type": "text", "analyzer": "pt", "search_analyzer": "pt_search", "fields": _EXACT}

_UNSEARCHED = {"type": "object", "enabled": False}
_FACTS: Document = {
    **dict.fromkeys(("kind", "municipality", "locality", "road", "elsewhere", "guessed"), _KEYWORD),
    **dict.fromkeys(("dead", "injured", "arrested"), _INTEGER),
    "date": _DATE,
    "drugs_kg": {"type": "double"},
    "follow_up": _BOOLEAN,
    "evidence": _UNSEARCHED,
}

ARTICLE_PROPERTIES: Document = {
    **dict.fromkeys(TEXT_FIELDS, _PORTUGUESE),
    # Kibana's tables can show only what they can aggregate.
    "title": _PORTUGUESE | {"fields": _EXACT | {"keyword": {"type": "keyword", "ignore_above": 1024}}},
    "text": {"type": "alias", "path": "maintext"},
    **dict.fromkeys(("id", "url", "source_domain", "portal", "portal_city", "portal_tags"), _KEYWORD),
    **dict.fromkeys(("authors", "language", "date_source", "date_precision", "rules_version"), _KEYWORD),
    **dict.fromkeys(("topics", "municipalities", "municipality_codes", "story_id", "copy_of"), _KEYWORD),
    **dict.fromkeys(("@timestamp", "date_publish", "date_download", "date_modify"), _DATE),
    **dict.fromkeys(("date_indexed", "date_removed", "date_toll"), _DATE),
    "source_kind": _KEYWORD,  # absent from the first release's articles, which are all portals'
    "image_url": _SHOWN_ONLY,
    "summary": _SHOWN_ONLY,
    "version": _INTEGER,
    "delay_seconds": {"type": "long"},
    "story_key": {"type": "long"},
    "backfill": _BOOLEAN,
    "awaits_regroup": _BOOLEAN,
    "security": _BOOLEAN,
    "security_score": _FLOAT,
    "topic_evidence": _UNSEARCHED,
    "facts": {"properties": _FACTS},
    "incident": {"properties": _FACTS},
    **dict.fromkeys(("former_story_ids", "maybe_story_ids", "localities"), _KEYWORD),
    "location": {"type": "geo_point"},
    "link_keys": {"type": "keyword", "doc_values": False},
}

_UNINDEXED_TEXTS = {name: {"type": "text", "index": False} for name in TEXT_FIELDS}

PROPERTIES: dict[str, Document] = {
    "articles": ARTICLE_PROPERTIES,
    # Earlier versions are read by id and never searched by their words.
    "versions": ARTICLE_PROPERTIES | _UNINDEXED_TEXTS | {"link_keys": _SHOWN_ONLY},
    # The scratch copy in which `reindex --regroup` links, and which is sought by no word.
    "regroup": ARTICLE_PROPERTIES | _UNINDEXED_TEXTS,
    "health": {
        **dict.fromkeys(("portal", "url", "status", "status_label", "cause", "cause_label"), _KEYWORD),
        **dict.fromkeys(("advice_label", "detail", "advice"), _KEYWORD),
        **dict.fromkeys(("checked_at", "last_article_at"), _DATE),
        **dict.fromkeys(("usual_24h", "dated_share", "median_delay_seconds"), _FLOAT),
        **dict.fromkeys(("articles_24h", "listed", "missed"), _INTEGER),
        **dict.fromkeys(("missed_reason", "missed_label", "missed_detail", "missed_examples"), _KEYWORD),
        "coverage": _FLOAT,
    },
    "saved": {**ARTICLE_PROPERTIES, **SAVED_PROPERTIES},
    "requests": dict(REQUEST_PROPERTIES),
    "forgotten": {"id": _KEYWORD, "url": _KEYWORD, "date_forgotten": _DATE},
    "incidents": {
        **{name: mapping for name, mapping in _FACTS.items() if name != "follow_up"},
        **dict.fromkeys(("id", "former_ids", "possible_duplicates", "reports"), _KEYWORD),
        # For a word typed in Kibana. This index has none of our analyzers.
        "title": _KEYWORD | {"fields": {"words": {"type": "text", "analyzer": "brazilian"}}},
        **dict.fromkeys(("regions", "regions_version", "corrected"), _KEYWORD),
        **dict.fromkeys(("sources", "disagreements"), _UNSEARCHED),
        **dict.fromkeys(("first_reported", "last_reported"), _DATE),
        **dict.fromkeys(("@timestamp", "counted_on", "date_changed"), _DATE),
        "facts_key": {"type": "long"},
        "story_key": {"type": "long"},
        "version": _INTEGER,
    },
    "portals": {"ledger": _UNSEARCHED},
    "corrections": {
        **dict.fromkeys(("id", "action", "story_ids", "by", "undone_by"), _KEYWORD),
        **dict.fromkeys(("at", "undone_at"), _DATE),
        **dict.fromkeys(("values", "basis", "moved"), _UNSEARCHED),
    },
}
