"""Keeps requests away from private addresses.

The check is made by the resolver whose answer the connection uses. Made any earlier, a name could
resolve to a public address for the check and to a private one for the connection.
"""

from __future__ import annotations

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import ThreadedResolver
from aiohttp.abc import ResolveResult

from crawler.fetch.errors import FetchError

_NAT64 = ip_network("64:ff9b::/96")


def is_public(address: str) -> bool:
    ip = _unwrapped(address)
    is_site_local = isinstance(ip, IPv6Address) and ip.is_site_local
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or is_site_local)


def check_literal(host: str, named_hosts: frozenset[str]) -> None:
    """The HTTP client connects to a numeric host without asking the resolver."""
    if host in named_hosts or not (":" in host or host.replace(".", "").isdigit()):
        return
    try:
        allowed = is_public(host)
    except ValueError:
        allowed = False  # 127.1 and 2130706433 are addresses to the system, and never those of a site
    if not allowed:
        raise FetchError("private_address", host)


class GuardedResolver(ThreadedResolver):
    def __init__(self, named_hosts: frozenset[str]) -> None:
        super().__init__()
        self._named_hosts = named_hosts

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        if all(is_public(result["host"]) for result in found):
            return found
        named = await self._named_addresses(family)
        allowed = [result for result in found if is_public(result["host"]) or result["host"] in named]
        if not allowed:
            raise FetchError("private_address", f"{host} is at {found[0]['host']}")
        return allowed

    async def _named_addresses(self, family: socket.AddressFamily) -> set[str]:
        addresses: set[str] = set()
        for host in self._named_hosts:
            with suppress(OSError):
                addresses.update(result["host"] for result in await super().resolve(host, 0, family))
        # Cloud hosts keep their credentials at a link-local address, where no portal lives.
        return {address for address in addresses if not _unwrapped(address).is_link_local}


def _unwrapped(address: str) -> IPv4Address | IPv6Address:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        return IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip
    return ip
