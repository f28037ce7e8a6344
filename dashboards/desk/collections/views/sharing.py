"""The page on which an owner chooses who reads and who edits, and an admin's taking over."""

from __future__ import annotations

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from dashboards.desk.access import admin_required
from dashboards.desk.collections import lifecycle, sharing
from dashboards.desk.collections.models import Collection, Right
from dashboards.desk.collections.scope import owned
from dashboards.desk.editing import EditForm


class SharingForm(EditForm, forms.Form):
    everyone = forms.BooleanField(
        label="Toda a equipe pode ler", required=False, help_text="Vale também para as contas criadas depois."
    )

    def __init__(self, *args: Any, collection: Collection) -> None:
        self.colleagues = {f"user-{user.pk}": user for user in sharing.colleagues(collection)}
        rights = {f"user-{pk}": right for pk, right in collection.shares.values_list("user", "right")}
        super().__init__(*args, initial=rights | {"everyone": collection.is_shared})
        for name, user in self.colleagues.items():
            label = f"{user.name} ({user.username})" if user.name else user.username
            self.fields[name] = forms.ChoiceField(
                label=label if user.is_active else f"{label}, conta desativada",
                choices=[("", "—"), *Right.choices],
                required=False,
                show_hidden_initial=self.fields["everyone"].show_hidden_initial,
            )


@require_http_methods(["GET", "HEAD", "POST"])
def access(request: HttpRequest, pk: int) -> HttpResponse:
    collection = owned(request, pk)
    form = SharingForm(request.POST if request.method == "POST" else None, collection=collection)
    if not form.is_valid():
        return render(request, "collections/access.html", {"collection": collection, "form": form})
    lifecycle.share(request, collection, form.cleaned_data["everyone"])
    sharing.grant(
        request, collection, {user: form.cleaned_data[key] for key, user in form.colleagues.items()}
    )
    messages.success(request, "Compartilhamento salvo.")
    return redirect(collection)


@require_POST
@admin_required
def take_over(request: HttpRequest, pk: int) -> HttpResponse:
    collection = sharing.take_over(request, pk)
    messages.success(request, f"A coleção “{collection}” agora é sua. Quem tinha acesso continua tendo.")
    return redirect(collection)
