"""Which addresses belong to a portal, and which portal an address belongs to."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote, urljoin, urlsplit

from crawler.portal import Portal
from crawler.site import Site, ascii_host, host_key
from ir.saved import site_name
from ir.urls import clean_url, is_web_url

_FILE_NAME = re.compile(r"/[^/]*\.(?:php\d?|s?html?|aspx?|jsp|cfm|ghtml|xml|rss)$", re.IGNORECASE)
_DOT_SEGMENT = re.compile(r"(?:^|[/\\])\.\.(?:[/\\]|$)")


@dataclass(frozen=True)
class Scope:
    """Its repr is hashed into the crawl state: a new field has every portal's pages judged anew."""

    host: str
    path: str = ""
    # The paths of other listed portals that lie inside this one. Their articles are theirs.
    nested: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    feed_hosts: tuple[str, ...] = ()

    @classmethod
    def of(cls, portal: Portal, listed: Iterable[Portal] = ()) -> Scope:
        host, path = host_key(portal.url), _root(portal.url)
        neighbours = (_root(other.url) for other in _portals(listed) if host_key(other.url) == host)
        nested = tuple(sorted(other for other in neighbours if other != path and _is_under(other, path)))
        return cls(host, path, nested, portal.include, portal.exclude, tuple(map(host_key, portal.feeds)))

    def contains(self, url: str) -> bool:
        path = unquote(urlsplit(url).path).lower()
        return (
            host_key(url) == self.host
            and _is_under(path, self.path)
            and not _DOT_SEGMENT.search(path)
            and not any(_is_under(path, other) for other in self.nested)
            and not _matches(self.exclude, url)
        )

    def locate(self, url: str, home: str) -> str | None:
        """The address as it is best fetched, or None when it is not the portal's."""
        return self.at_home(clean_url(url), home) if is_web_url(url) and self.contains(url) else None

    def at_home(self, url: str, home: str) -> str:
        """A portal's links often name the scheme or the twin host on which it no longer answers."""
        if host_key(url) != self.host:
            return url
        front = urlsplit(home)
        return urlsplit(url)._replace(scheme=front.scheme, netloc=front.netloc).geturl()

    def includes(self, url: str) -> bool:
        """Whether an article at this address is wanted. Other pages are still read for their links."""
        return not self.include or _matches(self.include, url)

    def may_hold_source(self, url: str) -> bool:
        """A regional edition's feed or sitemap often lies elsewhere on the shared host."""
        host = host_key(url)
        return (host == self.host or host in self.feed_hosts) and not _matches(self.exclude, url)


@dataclass(frozen=True)
class Terms:
    """What may be read for an analyst's request. A listed portal's follow from its entry."""

    scope: Scope
    site: Site
    front: str


class PortalList:
    def __init__(self, portals: Sequence[Portal]) -> None:
        self._by_host: dict[str, list[Portal]] = {}
        portals = _portals(portals)
        for portal in portals:
            self._by_host.setdefault(host_key(portal.url), []).append(portal)
        self._scopes = {portal.url: replace(self.scope_of(portal), exclude=()) for portal in portals}

    def find(self, url: str) -> Portal | None:
        """The listed portal that the address lies in, even if that portal excludes it."""
        on_host = self._by_host.get(host_key(url), ()) if self._by_host and is_web_url(url) else ()
        return next((portal for portal in on_host if self._scopes[portal.url].contains(url)), None)

    def portal_of(self, url: str) -> Portal:
        """The listed portal, or else the address's bare site."""
        return self.find(url) or Portal(name=site_name(url), url=urljoin(url, "/"))

    def scope_of(self, portal: Portal) -> Scope:
        return Scope.of(portal, self._by_host.get(host_key(portal.url), ()))

    def excludes(self, url: str) -> bool:
        return _matches(self.portal_of(url).exclude, url)


def sites_of(portal: Portal, scope: Scope) -> tuple[Site, Site]:
    """One for the portal's pages, and one for its feeds and sitemaps."""
    trusted = () if portal.public_only else (portal.url, *portal.feeds)
    named = frozenset(ascii_host(urlsplit(url).hostname or "") for url in trusted)
    return (
        Site(scope.contains, named, portal.verify_tls, portal.delay, portal.name),
        Site(scope.may_hold_source, named, portal.verify_tls, portal.delay, portal.name),
    )


def folder_of(url: str) -> str:
    """A portal listed as /jornal/index.php is all that lies under /jornal/."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}{_FILE_NAME.sub('', parts.path).rstrip('/')}/"


def _portals(listed: Iterable[Portal]) -> list[Portal]:
    """An account or a feed owns no addresses, even on a portal's host."""
    return [portal for portal in listed if portal.kind == "portal"]


def _matches(patterns: Iterable[str], url: str) -> bool:
    return any(re.search(pattern, url) for pattern in patterns)


def _root(url: str) -> str:
    return unquote(urlsplit(folder_of(url)).path).rstrip("/").lower()


def _is_under(path: str, root: str) -> bool:
    return path == root or path.startswith(f"{root}/")
