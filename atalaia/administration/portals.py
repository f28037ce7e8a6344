"""The portal list as the desk edits it.

Listing a host lets the crawler reach it at a private address. That is the operator's to grant, so an entry
whose addresses were set here is marked `public_only`, which holds whatever its names resolve to later.
"""

from __future__ import annotations

import json
import socket
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from atalaia.administration.portuguese import in_portuguese, refusing
from atalaia.archive.sitelists.additions import named_apart, plan_additions
from atalaia.archive.sitelists.editing import with_entries, with_keys, without_entry
from atalaia.archive.sitelists.reading import parse_sites
from atalaia.config.addresses import parse_source_address
from atalaia.config.portals import parse_portals
from crawler.accounts import kind_of
from crawler.networks import why_left_out
from crawler.portal import DEFAULT_TIMEZONE, SELECTOR_FIELDS, Portal
from dashboards.desk.administration.contract import Edit, Entry, Preview, Refusal, Values, stamp_of
from ir.source_kinds import SOURCE_KIND_LABELS
from ir.urls import url_key

_NAME = "portals.yaml"
_LISTS = ("tags", "feeds", "include", "exclude")
_FOR_SITES = frozenset({"feeds", "include", "exclude", "render", *SELECTOR_FIELDS})
# A secret is sent to the entry's address, so the desk may not say where that is, nor how it is checked.
_WITH_SECRET = frozenset({"url", "kind", "verify_tls"})
_DEFAULTS = {"enabled": True, "verify_tls": True, "timezone": DEFAULT_TIMEZONE.key}
_RENDER = {"": None, "yes": True, "no": False}
_PRIVATE = "Este endereço é da rede interna. Só quem opera o Atalaia o libera (desk.allow_private_portals)."


@dataclass(frozen=True)
class PortalEntries:
    allows_private: bool

    def entries(self, text: str) -> list[Entry]:
        found, uses = [], Counter[str]()
        for portal in parse_portals(text, _NAME):
            uses[portal.name] += 1  # a paused portal may share its name
            key = portal.name if uses[portal.name] == 1 else f"{portal.name}#{uses[portal.name]}"
            fixed = frozenset() if portal.kind == "portal" else _FOR_SITES
            fixed |= _WITH_SECRET if portal.secret else frozenset()
            kind = "" if portal.kind == "portal" else SOURCE_KIND_LABELS[portal.kind]
            found.append(Entry(key, _values(portal), stamp_of(portal), fixed, not portal.secret, kind))
        return found

    def edited(self, text: str, old: Entry | None, number: int, values: Values | None) -> str:
        if values is None:
            return without_entry(text, _NAME, number)
        keys = self._changed_keys(old, values)
        if old is None:
            portal = self.portal(None, values)
            additions = named_apart([_filled(keys)], listed := parse_portals(text, _NAME))
            if twin := next((p for p in listed if url_key(p.url) == url_key(portal.url)), None):
                raise Refusal(f"Este endereço já está na lista, como “{twin.name}”.", "url")
            if "name" in keys and additions[0]["name"] != keys["name"]:
                raise Refusal(f"Outro portal já se chama “{keys['name']}”.", "name")
            return with_entries(text, _NAME, additions)
        if "url" in keys and url_key(keys["url"]) != url_key(old.values["url"]):
            if "name" in keys:
                why = "com os dois trocados de uma vez, as notícias já coletadas ficariam com o portal antigo"
                raise Refusal(f"Troque primeiro o endereço, e o nome minutos depois: {why}.", "name")
            keys["name"] = old.values["name"]  # it may have come from the address
        return with_keys(text, _NAME, number, keys) if keys else text

    def portal(self, old: Entry | None, values: Values) -> Portal:
        """The entry alone, for a trial."""
        whole = {**(old.values if old else {}), **values, "enabled": True}
        portal = _parsed(_filled(self._changed_keys(None, whole)))
        return replace(portal, public_only=not self.allows_private)

    def with_table(self, text: str, name: str, table: str, choices: Mapping[str, str]) -> Preview:
        columns, sites = parse_sites(table, name, choices)
        additions = plan_additions(sites, parse_portals(text, _NAME), self.objection)
        entries = [entry | self._guard() for entry in additions.entries]
        after = with_entries(text, _NAME, entries) if entries else text
        added = parse_portals(after, _NAME)[-len(entries) :] if entries else []
        return Preview(
            Edit("portals", text, after),
            columns.headings if columns else (),
            columns.taken if columns else {},
            rows=list(map(_row, added)),
            already_listed=additions.already_listed,
            problems=list(map(in_portuguese, additions.problems)),
        )

    def objection(self, url: str, kind: str) -> str | None:
        """Why this address is not taken from the desk. Names are judged when they are resolved."""
        from crawler.fetch.addresses import is_public

        if why := why_left_out(url, kind):
            return why.portuguese
        host = (urlsplit(url).hostname or "").rstrip(".")
        with suppress(OSError, ValueError):
            address = ip_address(host if ":" in host else socket.inet_aton(host))
            # Cloud hosts keep their credentials at a link-local address, which no setting opens.
            is_link_local = (getattr(address, "ipv4_mapped", None) or address).is_link_local
            return _PRIVATE if is_link_local or not (self.allows_private or is_public(str(address))) else None
        return _PRIVATE if not self.allows_private and f".{host}".endswith(".localhost") else None

    def _guard(self) -> dict[str, bool]:
        return {} if self.allows_private else {"public_only": True}

    def _changed_keys(self, old: Entry | None, values: Values) -> dict[str, Any]:
        """As portals.yaml has them, each checked alone so that a mistake is shown at its field."""
        was = old.values if old else _values(Portal(name="", url=""))
        changed = {k: v for k, v in values.items() if v != was[k] and not (old and k in old.fixed)}
        now = {**was, **changed}
        with refusing("url"):
            url = parse_source_address(now["url"])
        kind = now["kind"] or kind_of(url)
        keys: dict[str, Any] = {}
        for field in sorted(changed, key=list(was).index):
            value = url if field == "url" else changed[field]
            if field in SELECTOR_FIELDS:
                keys["selectors"] = _filled({each: now[each] for each in SELECTOR_FIELDS})
                alone: dict[str, Any] = {"selectors": _filled({field: value})}
            else:
                value = _RENDER[value] if field == "render" else value
                keys |= (alone := {field: None if value == _DEFAULTS.get(field) else value})
            with refusing(field):
                _parsed({"url": "https://portal.example/", "enabled": False} | _filled(alone))
        if "url" in changed or "kind" in changed or {*now["feeds"]} - {*was["feeds"]}:
            self._check_addresses(url, kind, now["feeds"])
            keys |= self._guard()
        return keys

    def _check_addresses(self, url: str, kind: str, feeds: list[str]) -> None:
        if objection := self.objection(url, kind):
            raise Refusal(objection, "url")
        if kind == "telegram" and kind_of(url) != kind:
            raise Refusal("Um canal do Telegram se escreve como https://t.me/NOME.", "url")
        with refusing("url"):
            _parsed({"url": url, "kind": kind})
        for feed in feeds:
            with refusing("feeds"):
                read = _parsed({"url": url, "enabled": False, "feeds": [feed]}).feeds
            # The reader drops a feed on a network that is left out.
            if objection := self.objection(read[0] if read else parse_source_address(feed), "feed"):
                raise Refusal(objection, "feeds")


def _values(portal: Portal) -> dict[str, Any]:
    return {
        "name": portal.name,
        "url": portal.url,
        "kind": "" if portal.kind == kind_of(portal.url) else portal.kind,
        "enabled": portal.enabled,
        "city": portal.city or "",
        **{key: list(getattr(portal, key)) for key in _LISTS},
        "timezone": portal.timezone.key,
        "delay": "" if portal.delay is None else f"{portal.delay.total_seconds():g}s",
        "verify_tls": portal.verify_tls,
        "render": next(word for word, flag in _RENDER.items() if flag is portal.render),
        **{field: portal.selectors.get(field, "") for field in SELECTOR_FIELDS},
    }


def _row(portal: Portal) -> tuple[str, ...]:
    name = portal.name if portal.enabled else f"{portal.name} (pausado)"
    return name, portal.url, portal.city or "", " ".join(portal.feeds), ", ".join(portal.tags)


def _filled(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value not in (None, "", [], {})}


def _parsed(entry: Mapping[str, Any]) -> Portal:
    return parse_portals(json.dumps([entry], ensure_ascii=False), _NAME)[0]
