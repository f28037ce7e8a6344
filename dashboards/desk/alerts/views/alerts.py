"""An analyst's alerts."""

from __future__ import annotations

from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from dashboards.desk import audit
from dashboards.desk.access import user_of
from dashboards.desk.alerts.forms import AlertForm
from dashboards.desk.alerts.matching import alert_query, running_alerts, watched
from dashboards.desk.alerts.models import Alert, Delivery, Notice, Status
from dashboards.desk.alerts.views.deliveries import record_of, send_trial
from dashboards.desk.availability import reach_engine
from dashboards.desk.criteria import Criteria
from dashboards.desk.models import SavedSearch, User
from dashboards.desk.periods import CriteriaError
from ir.search.lookup import get_articles

_NEWS_PER_PAGE = 30


def index(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    troubled = Q(deliveries__status=Status.PENDING) & Q(deliveries__attempts__gt=0)
    over = Delivery.objects.filter(alert=OuterRef("pk"), status__in=(Status.SENT, Status.FAILED))
    alerts = (
        Alert.objects.filter(search__owner=user)
        .select_related("search")
        .prefetch_related("channels")
        .annotate(sent_at=Max("deliveries__sent_at"), retrying=Count("deliveries", filter=troubled))
        .annotate(last_status=Subquery(over.order_by("-pk").values("status")[:1]))
        .order_by("search__name", "pk")
    )
    context = {
        "rows": [(alert, _subject(alert.search.criteria)) for alert in alerts],
        **record_of(request, Delivery.objects.filter(alert__search__owner=user)),
    }
    return render(request, "alerts/index.html", context)


def create(request: HttpRequest) -> HttpResponse:
    """For the search in the address, or for the saved search that it names."""
    user, saved = user_of(request), None
    if number := request.GET.get("saved"):
        if not (number.isascii() and number.isdecimal() and len(number) < 18):
            raise Http404
        saved = get_object_or_404(SavedSearch, pk=number, owner=user)
    try:
        criteria = saved.criteria if saved else Criteria.parse(request.GET)
        _, problem = alert_query(criteria.query_string, timezone.now())
    except CriteriaError as error:
        problem = error.portuguese
    if problem:
        return render(request, "alerts/create.html", {"problem": problem}, status=400)
    words = filter(None, [criteria.text, *(label for label, _ in criteria.filters())])
    name = saved.name if saved else ", ".join(words)[:120]
    form = AlertForm(request.POST if request.method == "POST" else None, user=user, initial={"name": name})
    if form.is_valid():
        with transaction.atomic():
            if twin := _twin(user, criteria, form):
                messages.success(request, "Você já tem este alerta, com a mesma busca e os mesmos canais.")
                return redirect(twin)
            if saved is None:
                saved = SavedSearch(owner=user, name=form.cleaned_data["name"])
                saved.store(criteria)
            alert = Alert(search=saved)
            _apply(form, alert)
            audit.record(request, "alert.created", f"Criou o alerta {_described(alert)}")
        messages.success(request, "Alerta criado. Ele vale para as notícias que chegarem a partir de agora.")
        return redirect(alert)
    context = {"form": form, "criteria": criteria, "subject": _subject(criteria), "saved": saved}
    return render(request, "alerts/create.html", context | {"is_everything": watched(criteria) == Criteria()})


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    if page := _someone_elses(request, pk):
        return page
    alert = _own(request, pk)
    form = AlertForm(request.POST if request.method == "POST" else None, user=user_of(request), alert=alert)
    if form.is_valid():
        is_trial = "trial" in request.POST
        if form.has_changed() or not is_trial:
            with transaction.atomic():
                _apply(form, alert)
                audit.record(request, "alert.changed", f"Alterou o alerta {_described(alert)}")
            messages.success(request, "Alerta salvo.")
        return trial(request, pk) if is_trial else redirect(alert)
    context = {
        "alert": alert,
        "form": form,
        "subject": _subject(alert.search.criteria),
        "found": alert.notices.count(),
        "waiting": alert.notices.filter(is_queued=False).count(),
        **record_of(request, alert.deliveries.all()),
    }
    return render(request, "alerts/alert.html", context)


def news(request: HttpRequest, pk: int) -> HttpResponse:
    if page := _someone_elses(request, pk):
        return page
    alert = _own(request, pk)
    return _stories_page(request, alert.notices.order_by("-pk"), {"alert": alert})


def batch(request: HttpRequest, key: UUID) -> HttpResponse:
    """The stories of one digest or burst, for any user who got the message with this address."""
    notices = Notice.objects.filter(batch=key).order_by("pk")
    first = notices.first()
    if first is None:
        context = {
            "title": "Esta lista não existe mais",
            "advice": "O alerta foi excluído, a mensagem é antiga demais ou o endereço veio incompleto.",
        }
        return render(request, "desk/problem.html", context, status=404)
    return _stories_page(request, notices, {"alert": first.alert, "queued_at": first.queued_at})


@require_POST
def switch(request: HttpRequest, pk: int) -> HttpResponse:
    alert = get_object_or_404(Alert, pk=pk) if user_of(request).is_admin else _own(request, pk)
    is_active = request.POST.get("active") == "1"
    if is_active != alert.is_active:
        now = timezone.now()
        Alert.objects.filter(pk=pk).update(is_active=is_active, active_since=now, digested_at=now)
        action, verb = ("alert.resumed", "Retomou") if is_active else ("alert.paused", "Pausou")
        audit.record(request, action, f"{verb} o alerta “{alert}”")
    messages.success(request, "Alerta retomado, a partir de agora." if is_active else "Alerta pausado.")
    return redirect(alert)


@require_POST
def trial(request: HttpRequest, pk: int) -> HttpResponse:
    alert = _own(request, pk)
    audit.record(request, "alert.tested", f"Enviou um teste do alerta “{alert}”")
    send_trial(request, list(alert.channels.filter(is_active=True)), alert)
    return redirect(alert)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    alert = _own(request, pk)
    audit.record(request, "alert.deleted", f"Excluiu o alerta {_described(alert)}")
    alert.delete()
    messages.success(request, "Alerta excluído. A busca continua entre as suas buscas salvas.")
    return redirect("alerts:index")


def _own(request: HttpRequest, pk: int) -> Alert:
    return get_object_or_404(Alert.objects.select_related("search"), pk=pk, search__owner=user_of(request))


def _someone_elses(request: HttpRequest, pk: int) -> HttpResponse | None:
    """Messages reach whole groups, who learn here whom to ask. What the alert looks for stays private."""
    alert = Alert.objects.filter(pk=pk).exclude(search__owner=user_of(request)).first()
    if alert is None or request.method == "POST":
        return None
    return render(request, "alerts/others.html", {"alert": alert})


def _stories_page(
    request: HttpRequest, notices: QuerySet[Notice], context: dict[str, object]
) -> HttpResponse:
    ids = notices.values_list("article_id", flat=True)
    page = Paginator(ids, _NEWS_PER_PAGE).get_page(request.GET.get("page"))
    articles = get_articles(reach_engine(), list(page))
    gone = len(page) - len(articles)
    return render(request, "alerts/news.html", context | {"page": page, "articles": articles, "gone": gone})


def _twin(user: User, criteria: Criteria, form: AlertForm) -> Alert | None:
    """A form that is sent twice must not make every message arrive twice."""

    def matched(search: Criteria) -> Criteria:
        return replace(watched(search), sort=None, unfolded=False)

    values = form.cleaned_data
    for alert in running_alerts().filter(search__owner=user, frequency=values["frequency"]):
        if (
            (not alert.is_daily or values["digest_time"] in (None, alert.digest_time))
            and matched(alert.search.criteria) == matched(criteria)
            and set(alert.channels.all()) == set(values["channels"])
        ):
            return alert
    return None


def _apply(form: AlertForm, alert: Alert) -> None:
    values = form.cleaned_data
    schedule = (
        values["frequency"],
        alert.digest_time if values["digest_time"] is None else values["digest_time"],
    )
    if schedule != (alert.frequency, alert.digest_time):
        alert.frequency, alert.digest_time = schedule
        alert.digested_at = timezone.now()
    alert.save()
    alert.channels.set(values["channels"])
    alert.search.name = values["name"]
    alert.search.save(update_fields=["name"])


def _subject(criteria: Criteria) -> str:
    return watched(criteria).describe().rpartition(" · ")[0]  # its last part is the period


def _described(alert: Alert) -> str:
    channels = ", ".join(channel.name for channel in alert.channels.all())
    return f"“{alert}” ({_subject(alert.search.criteria)}; {alert.schedule.lower()}; por {channels})"
