"""The terms on which an analyst's address is fetched."""

from __future__ import annotations

import socket
from dataclasses import replace
from ipaddress import ip_address

from crawler.scope import PortalList as PortalList
from crawler.scope import Terms as Terms
from crawler.site import Site, ascii_host
from ir.saved import SaveRequest
from ir.urls import host_of


def terms_of(request: SaveRequest, listed: PortalList, allow_private: bool) -> Terms:
    """A single page may redirect anywhere public, as short links do. A site's visit never leaves it."""
    portal = listed.portal_of(request.url)
    scope = replace(listed.scope_of(portal), include=())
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
