from django.urls import path

from dashboards.desk.incidents.views import case, listing

urlpatterns = [
    path("", listing.incidents, name="incidents"),
    path("<path:case_id>/", case.case_page, name="case"),
]
