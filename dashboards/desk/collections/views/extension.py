"""Hands out the browser extension, so that an analyst needs nothing but the desk."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dashboards.desk.runtime import current

_HERE = Path(__file__).resolve()
# Where the wheel carries it, and where a checkout has it.
_FOLDERS = (_HERE.parents[1] / "browser_extension", _HERE.parents[4] / "extension")


@require_safe
def instructions(request: HttpRequest) -> HttpResponse:
    address = current().options.public_url or request.build_absolute_uri("/")
    return render(request, "collections/extension.html", {"address": address.rstrip("/")})


@require_safe
def download(request: HttpRequest) -> FileResponse:
    folder = next((folder for folder in _FOLDERS if (folder / "manifest.json").is_file()), None)
    if folder is None:
        raise Http404
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(folder.rglob("*")):
            archive.write(file, file.relative_to(folder))
    packed.seek(0)
    return FileResponse(packed, as_attachment=True, filename="atalaia-extensao.zip")
