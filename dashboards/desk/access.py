"""Who is asking, and whether they may."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from dashboards.desk.models import User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def user_of(request: HttpRequest) -> User:
    """The logged-in user, or in the API the token's owner."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def admin_required(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not user_of(request).is_admin:
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return cast(View, guarded)
