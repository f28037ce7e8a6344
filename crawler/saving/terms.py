"""The terms on which an analyst's address is fetched."""

from __future__ import annotations

import re
import socket
from collections.abc import Sequence
from dataclasses import dataclass, replace
from ipaddress import ip_address
from urllib.parse import urljoin

from crawler.fetch.site import Site, ascii_host, host_key
from crawler.portal import Portal
from crawler.scope import Scope
from ir.saved import SaveRequest, site_name
from ir.urls import host_of


@dataclass(frozen=True)
class Terms:
    scope: Scope  # the request's own site
    site: Site
    front: str  # the site's front page


class PortalList:
    """What an admin has set for a listed portal also holds when an analyst asks for its pages."""

    def __init__(self, portals: Sequence[Portal]) -> None:
        self._by_host: dict[str, list[Portal]] = {}
        for portal in portals:
            self._by_host.setdefault(host_key(portal.url), []).append(portal)

    def portal_of(self, url: str) -> Portal:
        """The listed portal that the address lies in, or else its bare site."""
        for portal in self._by_host.get(host_key(url), ()):
            if replace(self.scope_of(portal), exclude=()).contains(url):
                return portal
        return Portal(name=site_name(url), url=urljoin(url, "/"))

    def scope_of(self, portal: Portal) -> Scope:
        return Scope.of(portal, self._by_host.get(host_key(portal.url), ()))

    def excludes(self, url: str) -> bool:
        return any(re.search(pattern, url) for pattern in self.portal_of(url).exclude)


def terms_of(request: SaveRequest, listed: PortalList, allow_private: bool) -> Terms:
    """A single page may redirect anywhere public, as short links do. A site's visit never leaves it."""
    portal = listed.portal_of(request.url)
    scope = listed.scope_of(portal)
    # Being on the portal list does not open a private address: analysts could then read all of that host.
    host = ascii_host(host_of(request.url))
    named = frozenset({host} if allow_private and not _is_link_local(host) else ())

    def allows(url: str) -> bool:
        # Only the listed portal's own certificate may go unchecked.
        must_stay = request.scope == "site" or not portal.verify_tls
        return (scope.contains(url) or not must_stay) and not listed.excludes(url)

    return Terms(scope, Site(allows, named, portal.verify_tls, portal.delay, portal.name), portal.url)


def _is_link_local(host: str) -> bool:
    """Cloud hosts keep their credentials at such an address, which no setting opens."""
    try:
        address = ip_address(socket.inet_aton(host) if ":" not in host else host)
    except (OSError, ValueError):
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_link_local
