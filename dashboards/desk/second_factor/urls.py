from django.urls import path

from dashboards.desk.second_factor import views

urlpatterns = [
    path("entrar/codigo/", views.second_step, name="second-step"),
    path("conta/duas-etapas/", views.own, name="second-factor"),
    path("usuarios/duas-etapas/", views.require, name="second-factor-require"),
    path("usuarios/<int:pk>/duas-etapas/", views.reset, name="second-factor-reset"),
]
