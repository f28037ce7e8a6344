from django.urls import path

from dashboards.desk.alerts.views import alerts, channels, deliveries

app_name = "alerts"
urlpatterns = [
    path("", alerts.index, name="index"),
    path("novo/", alerts.create, name="create"),
    path("<int:pk>/", alerts.edit, name="alert"),
    path("<int:pk>/casos/", alerts.news, name="news"),
    path("<int:pk>/situacao/", alerts.switch, name="switch"),
    path("<int:pk>/teste/", alerts.trial, name="trial"),
    path("<int:pk>/excluir/", alerts.delete, name="delete"),
    path("casos/<uuid:key>/", alerts.batch, name="batch"),
    path("entregas/<int:pk>/reenviar/", deliveries.resend, name="resend"),
    path("canais/", channels.index, name="channels"),
    path("canais/novo/", channels.edit, name="channel-create"),
    path("canais/<int:pk>/", channels.edit, name="channel"),
    path("canais/<int:pk>/teste/", channels.trial, name="channel-trial"),
    path("canais/<int:pk>/reenviar/", channels.resend, name="channel-resend"),
    path("canais/<int:pk>/excluir/", channels.delete, name="channel-delete"),
]
