from django.urls import path

from dashboards.desk.briefing.views import composing, schedules

app_name = "briefing"
urlpatterns = [
    path("", composing.compose, name="compose"),
    path("docx/", composing.download, name="download"),
    path("imprimir/", composing.print_page, name="print"),
    path("envios/", schedules.index, name="schedules"),
    path("envios/novo/", schedules.edit, name="schedule-create"),
    path("envios/<int:pk>/", schedules.edit, name="schedule"),
    path("envios/<int:pk>/cancelar/", schedules.delete, name="schedule-delete"),
    path("envios/<int:pk>/reenviar/<int:delivery>/", schedules.resend, name="resend"),
]
