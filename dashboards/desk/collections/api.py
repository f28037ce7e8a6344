"""Collections in the API. The browser extension is one of its clients."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import partial, wraps
from typing import Any, Literal

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from ninja import Field, Router, Schema, Status

from dashboards.desk.access import user_of
from dashboards.desk.api.incidents import Incident
from dashboards.desk.api.root import api
from dashboards.desk.availability import reach_engine
from dashboards.desk.collections import cases, contents, lifecycle, saving, sharing
from dashboards.desk.collections.errors import CollectionError
from dashboards.desk.collections.models import Collection
from dashboards.desk.collections.outcomes import describe
from dashboards.desk.collections.overview import Overview, as_they_stand, overviews
from dashboards.desk.collections.scope import owned, readable, writable
from dashboards.desk.collections.upkeep import catch_up
from ir import saved
from ir.article import Document

router = Router(tags=["Collections"])

_EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://")


class NewCollection(Schema):
    name: str


class CollectionChange(Schema):
    name: str | None = None
    shared: bool | None = Field(None, description="True lets everyone read it. False makes it private.")
    shared_with: dict[str, Literal["read", "edit"] | None] = Field(
        {}, description="By username, applied after `shared`. Null withdraws a right; others keep theirs."
    )


class CollectionOut(Schema):
    id: int
    name: str
    owner: str
    own: bool = Field(description="Only the owner can rename, share or delete a collection.")
    shared: bool = Field(description="Whether everyone can read it.")
    editable: bool = Field(False, description="Whether you can change what it holds.")
    shared_with: dict[str, str] = Field({}, description="By username, `read` or `edit`.")
    pages: int
    cases: int = 0
    sources: int
    requests: int


class NewRequest(Schema):
    url: str
    scope: saved.Scope = "page"
    watched: bool = Field(False, description="Visit the site again at intervals.")


class RequestOut(Schema):
    id: str
    url: str
    scope: saved.Scope
    watched: bool
    status: saved.Status
    date_requested: datetime
    date_finished: datetime | None
    pages: int
    cause: str | None = Field(description="Why it failed, or why it stopped before the end of the site.")
    detail: str | None = Field(description="Particulars of the cause, such as the HTTP status.")
    message: str | None = Field(description="The cause in Portuguese.")


class NewPages(Schema):
    ids: list[str] = Field(max_length=contents.MAX_ADDED_AT_ONCE, description="Article ids.")


class NewCases(Schema):
    ids: list[str] = Field(max_length=cases.MAX_CASES, description="Incident ids, former ones too.")


class Added(Schema):
    added: int


@router.get("", response=list[CollectionOut])
def list_collections(request: HttpRequest) -> list[CollectionOut]:
    """Your own collections and those shared with you."""
    visible = list(Collection.visible_to(user_of(request)))
    return [_collection(request, overview) for overview in overviews(reach_engine(), visible)]


@router.post("", response={201: CollectionOut})
def create_collection(request: HttpRequest, body: NewCollection) -> Status[CollectionOut]:
    return Status(201, _collection(request, Overview(lifecycle.create(request, body.name), [], [])))


@router.patch("/{int:pk}", response=CollectionOut)
def change_collection(request: HttpRequest, pk: int, body: CollectionChange) -> CollectionOut:
    engine, collection = reach_engine(), owned(request, pk)
    rights = {sharing.colleague_named(collection, name): right for name, right in body.shared_with.items()}
    with transaction.atomic():
        if body.name is not None:
            lifecycle.rename(request, collection, body.name)
        if body.shared is not None:
            sharing.share_with_all_or_none(request, collection, body.shared)
        sharing.grant(request, collection, rights)
    return _collection(request, overviews(engine, [collection])[0])


@router.delete("/{int:pk}", response={204: None})
def delete_collection(request: HttpRequest, pk: int) -> Status[None]:
    lifecycle.delete(request, reach_engine(), owned(request, pk))
    return Status(204, None)


@router.post("/{int:pk}/pages", response=Added)
def add_articles(request: HttpRequest, pk: int, body: NewPages) -> Added:
    """Ids that are unknown, or already in the collection, are not counted."""
    return Added(added=contents.add_pages(reach_engine(), writable(request, pk), body.ids, user_of(request)))


@router.get("/{int:pk}/cases", response=list[Incident])
def list_cases(request: HttpRequest, pk: int) -> list[Document]:
    """As they stand today: those that were merged are one, and dismissed ones are left out."""
    return cases.held_by(reach_engine(), readable(request, pk)).incidents


@router.post("/{int:pk}/cases", response=Added)
def add_cases(request: HttpRequest, pk: int, body: NewCases) -> Added:
    """Ids that are unknown, or already in the collection, are not counted."""
    return Added(added=cases.add_cases(reach_engine(), writable(request, pk), body.ids))


@router.delete("/{int:pk}/cases/{case_id}", response={204: None})
def remove_case(request: HttpRequest, pk: int, case_id: str) -> Status[None]:
    if not cases.remove_case(reach_engine(), writable(request, pk), case_id.replace("\0", "")):
        raise Http404
    return Status(204, None)


@router.get("/{int:pk}/requests", response=list[RequestOut])
def list_requests(request: HttpRequest, pk: int) -> list[RequestOut]:
    engine = reach_engine()
    return [_request(asked) for asked in as_they_stand(engine, catch_up(engine, [readable(request, pk)]))]


@router.post("/{int:pk}/requests", response={202: RequestOut})
def request_saving(request: HttpRequest, pk: int, body: NewRequest) -> Status[RequestOut]:
    """Queues a page or a whole site for the crawler."""
    collection = writable(request, pk)
    asked = saving.ask_to_save(request, reach_engine(), collection, body.url, body.scope, body.watched)
    return Status(202, _request(asked))


@router.get("/{int:pk}/requests/{slug:request_id}", response=RequestOut)
def get_request(request: HttpRequest, pk: int, request_id: str) -> RequestOut:
    engine = reach_engine()
    asked = saving.find_request(engine, readable(request, pk), request_id)
    return _request(as_they_stand(engine, [asked])[0])


@api.exception_handler(CollectionError)
def _refused(request: HttpRequest, error: CollectionError) -> HttpResponse:
    return api.create_response(request, {"detail": str(error), "message": error.portuguese}, status=400)


def _collection(request: HttpRequest, overview: Overview) -> CollectionOut:
    collection = overview.collection
    return CollectionOut(
        id=collection.pk,
        name=collection.name,
        owner=collection.owner.username,
        own=collection.owner == user_of(request),
        shared=collection.is_shared,
        editable=collection.is_editable_by(user_of(request)),
        shared_with={share.user.username: share.right for share in collection.shared_with},
        pages=overview.pages,
        cases=len(overview.cases),
        sources=len(overview.sources),
        requests=len(overview.requests),
    )


def _request(asked: saved.SaveRequest) -> RequestOut:
    return RequestOut(**asked.to_document(), pages=len(asked.page_ids), message=describe(asked).cause)


def _open_to_extensions(run: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Spares the extension any host permission. The API takes no cookie, so only a token opens it."""

    @wraps(run)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = run(request, *args, **kwargs)
        if request.headers.get("Origin", "").startswith(_EXTENSION_ORIGINS):
            response["Access-Control-Allow-Origin"] = "*"
            response["Access-Control-Allow-Headers"] = "Authorization, Content-Type"
        patch_vary_headers(response, ["Origin"])
        return response

    return answer


router.add_decorator(_open_to_extensions, mode="view")

# Before each of the extension's calls, the browser asks without a token whether it is welcome.
_preflight = partial(router.api_operation, ["OPTIONS"], auth=None, include_in_schema=False)


@_preflight("")
def _before_collections(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=204)


@_preflight("/{int:pk}/requests")
def _before_requests(request: HttpRequest, pk: int) -> HttpResponse:
    return HttpResponse(status=204)


@_preflight("/{int:pk}/requests/{slug:request_id}")
def _before_request(request: HttpRequest, pk: int, request_id: str) -> HttpResponse:
    return HttpResponse(status=204)
