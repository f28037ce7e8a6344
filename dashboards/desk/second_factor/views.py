"""The login's second step, a user's own second factor, and what admins decide about it."""

from __future__ import annotations

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from dashboards.desk import audit
from dashboards.desk.access import admin_required, user_of
from dashboards.desk.encryption import is_sealed, read_keys, sealed, unsealed
from dashboards.desk.models import RequiredOf, SecondFactor, User
from dashboards.desk.runtime import current
from dashboards.desk.second_factor import codes, policy, waiting
from dashboards.desk.second_factor.forms import CodeForm
from dashboards.desk.wording import counted

_NEW_SECRET = "new_second_factor"


@login_not_required
def second_step(request: HttpRequest) -> HttpResponse:
    if (user := waiting.awaited_user(request)) is None:
        return redirect_to_login(reverse("panorama"))
    if (factor := policy.factor_of(user)) is None:
        return _set_up(request, user, "desk/accounts/second_step.html")
    form = CodeForm(request, user)
    if not form.is_valid():
        return render(request, "desk/accounts/second_step.html", {"form": form}, status=form.status)
    destination = waiting.finish(request, user)
    if form.used_recovery_code:
        left = counted(factor.recovery_codes.count(), "código de recuperação", "códigos de recuperação")
        messages.warning(
            request, f"Você ainda tem {left}. Gere outros, ou troque de celular, em Minha conta."
        )
    return redirect(destination)


def own(request: HttpRequest) -> HttpResponse:
    user, template = user_of(request), "desk/accounts/second_factor.html"
    if (factor := policy.factor_of(user)) is None:
        return _set_up(request, user, template)
    form, is_required = CodeForm(request, user), policy.is_required_of(user)
    if not form.is_valid():
        context = {
            "form": form,
            "factor": factor,
            "is_required": is_required,
            "is_lost": is_sealed(factor.secret),
        }
        return render(request, template, context, status=form.status)
    if "off" not in request.POST:
        audit.record(request, "user.recovery_codes", "Gerou novos códigos de recuperação")
        return _show_recovery_codes(request, factor, reverse("account"))
    factor.delete()
    audit.record(request, "user.second_factor_off", "Desativou a verificação em duas etapas")
    if is_required:  # as at a login, nothing else opens until the new phone is set up
        waiting.begin(request, user, reverse("account"))
        return redirect("second-step")
    messages.success(request, "Verificação em duas etapas desativada.")
    return redirect("account")


@require_POST
@admin_required
def reset(request: HttpRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk)
    if account == user_of(request):  # it would need no code, so an open session would be enough
        return redirect("second-factor")
    policy.reset(request, account)
    messages.success(request, f"A conta {account.username} está sem a verificação em duas etapas.")
    return redirect("user-edit", pk)


@require_POST
@admin_required
def require(request: HttpRequest) -> HttpResponse:
    whom = request.POST.get("required_of", "")
    if whom not in RequiredOf.values:
        messages.error(request, "Escolha de quem exigir a verificação em duas etapas.")
    elif whom != RequiredOf.NOBODY and policy.factor_of(user_of(request)) is None:
        messages.error(request, "Nada mudou. Ative antes a sua própria verificação em duas etapas.")
        return redirect("second-factor")
    else:
        policy.require_of(whom)
        label = RequiredOf(whom).label.lower()
        audit.record(
            request, "user.second_factor_policy", f"Passou a exigir a verificação em duas etapas {label}"
        )
        messages.success(request, f"A verificação em duas etapas é exigida {label}.")
    return redirect("users")


def _set_up(request: HttpRequest, user: User, template: str) -> HttpResponse:
    # It waits in the session, so that a reload shows the same code and no other browser has seen it.
    secret = unsealed(request.session.get(_NEW_SECRET, ""), read_keys(current().folder))
    if not secret or is_sealed(secret):
        secret = codes.new_secret()
        request.session[_NEW_SECRET] = sealed(secret)
    form = CodeForm(request, user, secret)
    if not form.is_valid():
        return render(request, template, {"form": form, **codes.pairing(user, secret)}, status=form.status)
    del request.session[_NEW_SECRET]
    user.end_sessions(but=request.session.session_key)
    audit.record(request, "user.second_factor_on", "Ativou a verificação em duas etapas", user.username)
    destination = reverse("account") if request.user.is_authenticated else waiting.finish(request, user)
    return _show_recovery_codes(request, SecondFactor.objects.get(user=user), destination)


def _show_recovery_codes(request: HttpRequest, factor: SecondFactor, destination: str) -> HttpResponse:
    # No redirect: the codes would have to wait in the session, which is stored.
    context = {"codes": codes.renew_recovery_codes(factor), "destination": destination}
    return render(request, "desk/accounts/recovery_codes.html", context)
