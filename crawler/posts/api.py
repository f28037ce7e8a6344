"""A service's JSON API, asked under the same pace and address guards as a portal."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import urlencode

from pydantic import BaseModel, ValidationError

from crawler.accounts import service_of
from crawler.fetch.errors import FetchError
from crawler.options import CrawlOptions
from crawler.portal import Portal
from crawler.posts.services import Services
from crawler.session import PortalSession
from crawler.site import host_key
from ir.errors import InputError

Model = TypeVar("Model", bound=BaseModel)

# Of `crawl.delay`, which is 1 s. Mastodon allows 300 requests in 5 minutes; Bluesky's servers, 3,000.
_DELAY_FACTORS = {"bluesky": 0.2, "mastodon": 1.1, "telegram": 0.2}


def delay_of(portal: Portal, options: CrawlOptions) -> timedelta:
    return options.delay * _DELAY_FACTORS.get(portal.kind, 1) if portal.delay is None else portal.delay


class Api:
    def __init__(self, session: PortalSession, services: Services) -> None:
        portal = session.portal
        self._fetcher, self.origin = session.tools.fetcher, service_of(portal.url, portal.kind)
        self._turns = services.turns[host_key(self.origin)]
        self._site = replace(
            session.source_site,
            allows=lambda url: url.startswith(f"{self.origin}/"),
            delay=delay_of(portal, session.tools.crawl),
            is_service=True,
            has_token=portal.secret is not None,
        )

    async def get(self, path: str, **parameters: object) -> Any:
        query = urlencode(
            {name: value for name, value in parameters.items() if value is not None}, doseq=True
        )
        async with self._turns:
            reply = await self._fetcher.get(
                self._site, f"{self.origin}{path}?{query}".rstrip("?"), pages_only=False
            )
        if (answer := _json(reply.body)) is None:
            raise FetchError("wrong_kind", "its answer is not JSON")
        return answer


def explanation_of(error: FetchError) -> Mapping[str, Any]:
    """Empty when the refusal is not the service's own, but a proxy's or that of another kind of server."""
    answer = _json(error.body)
    return answer if isinstance(answer, dict) else {}


def shaped(model: type[Model], answer: object) -> Model:
    try:
        return model.model_validate(answer)
    except ValidationError:
        raise FetchError("wrong_kind", "its answer has another shape") from None


def secret_of(portal: Portal) -> str:
    if portal.secret is None:
        raise FetchError("no_secret")
    try:
        return portal.secret.read()
    except InputError as error:
        raise FetchError("no_secret", str(error)) from error


def _json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None
