from collections.abc import Callable

from django.http import HttpResponseBase
from django.urls import URLPattern, path

from dashboards.desk.administration.contract import File
from dashboards.desk.administration.sections import SECTIONS
from dashboards.desk.administration.views import entries, history, text, trials, uploads

app_name = "administration"


def _each(step: str, view: Callable[..., HttpResponseBase], suffix: str, *files: File) -> list[URLPattern]:
    return [path(f"{SECTIONS[file].slug}/{step}", view, {"file": file}, name=file + suffix) for file in files]


urlpatterns = [
    *_each("", entries.listing, "", "portals", "regions", "topics"),
    *_each("editar/", entries.edit, "-edit", "portals", "regions", "topics"),
    *_each("remover/", entries.remove, "-remove", "portals", "regions", "topics"),
    *_each("planilha/", uploads.upload, "-upload", "portals", "regions", "synonyms"),
    *_each("arquivo/", text.edit_text, "-text", "regions", "topics"),
    *_each("", text.edit_text, "", "synonyms"),
    path("portais/pausar/", entries.pause, name="pause"),
    path("portais/examinar/", trials.examine, name="examine"),
    path("exames/<slug:name>/", trials.outcome, name="outcome"),
    path("varrer/", trials.sweep, name="sweep"),
    path("historico/", history.history, name="history"),
    path("historico/<int:pk>/desfazer/", history.undo, name="undo"),
]
