from django.urls import include, path

from dashboards.desk.api.root import api
from dashboards.desk.collections.api import router
from dashboards.desk.collections.views import (
    adding,
    cases,
    collections,
    extension,
    handing_over,
    items,
    requests,
    sharing,
    topic_map,
)

api.add_router("/collections", router)

_map = [
    path("", topic_map.page, name="map"),
    path("dados/", topic_map.data, name="map-data"),
    path("cartao/", topic_map.card, name="map-card"),
]

app_name = "collections"
urlpatterns = [
    path("", collections.index, name="index"),
    path("nova/", collections.create, name="create"),
    path("extensao/", extension.instructions, name="extension"),
    path("extensao/atalaia-extensao.zip", extension.download, name="extension-download"),
    path("escolher/", adding.choose, name="choose"),
    path("adicionar/", adding.add, name="add"),
    path("mapa/", include(_map)),
    path("<int:pk>/", items.pages, name="pages"),
    path("<int:pk>/renomear/", collections.rename, name="rename"),
    path("<int:pk>/compartilhar/", collections.share, name="share"),
    path("<int:pk>/acesso/", sharing.access, name="access"),
    path("<int:pk>/assumir/", sharing.take_over, name="take-over"),
    path("<int:pk>/exportar/<slug:extension>/", handing_over.export_pages, name="export"),
    path("<int:pk>/imprimir/", handing_over.printed, name="print"),
    path("<int:pk>/boletim/<slug:extension>/", handing_over.briefing, name="briefing"),
    path("<int:pk>/casos/", cases.listed, name="cases"),
    path("<int:pk>/casos/remover/", cases.remove, name="case-remove"),
    path("<int:pk>/casos/exportar/<slug:extension>/", handing_over.export_cases, name="cases-export"),
    path("<int:pk>/excluir/", collections.delete, name="delete"),
    path("<int:pk>/paginas/", items.change_items, name="items-change"),
    path("<int:pk>/paginas/<slug:article_id>/", items.read_page, name="page"),
    path("<int:pk>/fontes/", items.sources, name="sources"),
    path("<int:pk>/fontes/remover/", items.remove_source, name="source-remove"),
    path("<int:pk>/pedidos/", requests.requests, name="requests"),
    path("<int:pk>/pedidos/<slug:request_id>/", requests.change_request, name="request-change"),
    path("<int:pk>/mapa/", include(_map)),
]
