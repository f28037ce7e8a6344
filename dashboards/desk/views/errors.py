"""Pages for what went wrong, each saying what to do next."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from elasticsearch import BadRequestError

_PROBLEMS = {
    400: (
        "Pedido inválido",
        "O Atalaia não entendeu o pedido. Se isso acontece em todas as páginas, o administrador precisa "
        "informar este endereço em desk.public_url ou desk.allowed_hosts.",
    ),
    403: ("Acesso restrito", "Sua conta não tem permissão para isto. Fale com um administrador."),
    404: (
        "Página não encontrada",
        "O endereço pode estar incompleto, o que havia aqui foi removido, ou você não tem mais acesso.",
    ),
    500: ("Algo deu errado", "A falha ficou registrada. Tente de novo; se continuar, avise o administrador."),
}


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": HttpResponse(status=status).reason_phrase}, status=status)
    context = {"title": title, "advice": advice}
    if status == 500 or not hasattr(request, "user"):
        # The frame needs the session and the database, which may be just what failed.
        return HttpResponse(render_to_string("desk/problem.html", context), status=status)
    return render(request, "desk/problem.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 400, *_PROBLEMS[400])


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, *_PROBLEMS[403])


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, *_PROBLEMS[404])


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(request, 500, *_PROBLEMS[500])


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nada foi alterado. Volte, recarregue a página e envie de novo, com os cookies permitidos."
    return problem(request, 403, "O formulário expirou", advice)


def engine_failed(request: HttpRequest, error: Exception) -> HttpResponse:
    if isinstance(error, BadRequestError):
        advice = "O motor de busca recusou este pedido. Tente com menos termos ou um período menor."
        return problem(request, 400, "Não foi possível fazer esta busca", advice)
    response = render(request, "desk/engine_away.html", status=503)
    response["Retry-After"] = "5"
    return response
