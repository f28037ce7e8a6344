from django.urls import include, path

from dashboards.desk.api import articles, health, incidents
from dashboards.desk.api.root import api
from dashboards.desk.views import (
    account,
    article,
    audit_log,
    clipping,
    errors,
    export,
    feedback,
    help,
    login,
    panorama,
    portals,
    saved,
    search,
    status,
    users,
)

api.add_router("", articles.router)
api.add_router("", incidents.router)
api.add_router("", health.router)

urlpatterns = [
    path("", panorama.panorama, name="panorama"),
    path("busca/", search.search_page, name="search"),
    path("busca/marcar/", feedback.give_feedback, name="feedback"),
    path("busca/exportar/<slug:extension>/", export.export, name="export"),
    path("busca/clipping/", clipping.clipping, name="clipping"),
    path("noticia/<path:article_id>/", article.article_page, name="article"),
    path("salvas/", saved.saved_searches, name="saved"),
    path("salvas/nova/", saved.create, name="saved-create"),
    path("salvas/<int:pk>/atualizar/", saved.update, name="saved-update"),
    path("salvas/<int:pk>/renomear/", saved.rename, name="saved-rename"),
    path("salvas/<int:pk>/excluir/", saved.delete, name="saved-delete"),
    path("ocorrencias/", include("dashboards.desk.incidents.urls")),
    path("boletim/", include("dashboards.desk.briefing.urls")),
    path("portais/", portals.portals, name="portals"),
    path("administracao/", include("dashboards.desk.administration.urls")),
    path("alertas/", include("dashboards.desk.alerts.urls")),
    path("colecoes/", include("dashboards.desk.collections.urls")),
    path("ajuda/", help.help_page, name="help"),
    path("entrar/", login.Login.as_view(), name="login"),
    path("", include("dashboards.desk.second_factor.urls")),
    path("sair/", login.Logout.as_view(), name="logout"),
    path("conta/", account.account, name="account"),
    path("conta/senha/", account.change_password, name="password-change"),
    path("conta/tokens/", account.create_token, name="token-create"),
    path("conta/tokens/<int:pk>/revogar/", account.revoke_token, name="token-revoke"),
    path("usuarios/", users.users, name="users"),
    path("usuarios/<int:pk>/", users.edit_user, name="user-edit"),
    path("usuarios/<int:pk>/senha/", users.reset_user, name="user-reset"),
    path("usuarios/<int:pk>/tokens/revogar/", users.revoke_tokens, name="user-tokens-revoke"),
    path("auditoria/", audit_log.audit_log, name="audit"),
    path("motor/", status.engine_status, name="engine-status"),
    path("healthz", status.healthz),
    # Last, because the apps included above add their routers to the API when they are imported.
    path("api/", api.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
