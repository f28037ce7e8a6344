from django.urls import path

from dashboards.desk.incidents.views import acting, case, export, listing, totals

urlpatterns = [
    path("", listing.incidents, name="incidents"),
    path("totais/", totals.totals_page, name="incident-totals"),
    path("descartadas/", listing.dismissed, name="incidents-dismissed"),
    path("exportar/<slug:extension>/", export.export, name="incidents-export"),
    path("vistas/", listing.mark_seen, name="incidents-seen"),
    path("<path:case_id>/revisar/", acting.review, name="case-review"),
    path("<path:case_id>/corrigir/", acting.correct, name="case-correct"),
    path("<path:case_id>/juntar/", acting.pair, name="case-pair"),
    path("<path:case_id>/separar/", acting.split, name="case-split"),
    path("<path:case_id>/desfazer/", acting.undo, name="case-undo"),
    path("<path:case_id>/notas/", acting.note, name="case-note"),
    path("<path:case_id>/seguir/", acting.follow, name="case-follow"),
    path("<path:case_id>/", case.case_page, name="case"),
]
