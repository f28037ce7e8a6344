"""The forms of a case's page and of a row."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from urllib.parse import unquote, urlsplit

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from dashboards.desk import audit
from dashboards.desk.access import user_of
from dashboards.desk.availability import reach_engine
from dashboards.desk.fact_lines import FIELD_LABELS, written_value
from dashboards.desk.incidents import triage
from dashboards.desk.incidents.history import typed
from dashboards.desk.incidents.models import Entry, Follow, State
from dashboards.desk.incidents.reviews import snapshot
from dashboards.desk.incidents.rows import rows_of
from dashboards.desk.incidents.triage import Case, ConflictError
from dashboards.desk.incidents.views.case import channels_for, load, show
from dashboards.desk.models import User
from dashboards.desk.runtime import current
from dashboards.desk.views.asking import whole_number
from ir.enrich.gazetteer import load_gazetteer
from ir.facts import FIELDS, local_day
from ir.incidents.corrections import history
from ir.incidents.editing import EditError
from ir.incidents.lookup import UnknownError
from ir.incidents.values import read_value

MAX_NOTE_CHARS = 5000
_ADVICE = {
    "kind": "Escolha um dos tipos.",
    "municipality": "Escolha um município da lista, ou deixe em branco.",
    "locality": "Escreva o bairro ou distrito, em até 120 letras.",
    "road": "Escreva como em BR-277, ou deixe em branco.",
    "date": "Informe um dia que já chegou, ou deixe em branco.",
    "drugs_kg": "Escreva os quilos sem ponto de milhar, como 1250 ou 41,5.",
}
# Takes the case's id, and returns what to tell of it.
Action = Callable[[HttpRequest, User, str], str]


def _form(anchor: str = "") -> Callable[[Action], Callable[[HttpRequest, str], HttpResponse]]:
    """Answers with the row or the case as it now is. A refusal comes with what was typed."""

    def decorate(action: Action) -> Callable[[HttpRequest, str], HttpResponse]:
        @require_POST
        @wraps(action)
        def view(request: HttpRequest, case_id: str) -> HttpResponse:
            done, refusal, status = "", "", 200
            try:
                done = action(request, user_of(request), case_id)
            except EditError as error:
                refusal, status = error.portuguese, 409 if isinstance(error, ConflictError) else 400
            except UnknownError:
                raise Http404 from None
            if "HX-Request" in request.headers:
                return _row(request, case_id, refusal)
            if refusal:
                return show(request, load(case_id), status, refusal=refusal, sent=request.POST)
            if done:
                messages.success(request, done)
            return redirect(reverse("case", args=[case_id]) + anchor)

        return view

    return decorate


def _row(request: HttpRequest, case_id: str, refusal: str) -> HttpResponse:
    case = load(case_id)
    if not (shown := case.shown):
        raise Http404
    (row,) = rows_of(reach_engine(), [shown], is_dismissed=case.incident is None)
    return render(request, "incidents/row.html", {"row": row, "refusal": refusal, "row_id": case_id})


def _record(request: HttpRequest, verb: str, what: str, case_id: str) -> None:
    audit.record(request, f"incident.{verb}", f"{what} na ocorrência {case_id}")


@_form()
def review(request: HttpRequest, user: User, case_id: str) -> str:
    step, seen = request.POST.get("step", ""), request.POST.get("seen", "")
    if step == "dismiss":
        triage.dismiss(case_id, user, seen)
        _record(request, "dismissed", "Fez um descarte", case_id)
    elif step == "restore":
        triage.restore(case_id, user)
        _record(request, "restored", "Desfez o descarte", case_id)
    elif step in (State.NEW, State.REVIEWING, State.CONFIRMED):
        triage.set_state(Case.load(case_id), user, seen, State(step))
    elif step in ("take", "assign"):
        name = user.username if step == "take" else request.POST.get("assignee", "").replace("\0", "")
        assignee = User.objects.filter(username=name, is_active=True).first()
        if name and not assignee:
            raise EditError("no such active user", "Esta conta não existe ou foi desativada.")
        triage.assign(Case.load(case_id), user, seen, assignee)
    else:
        raise BadRequest
    return ""


@_form()
def correct(request: HttpRequest, user: User, case_id: str) -> str:
    if (name := request.POST.get("field", "")) not in FIELDS:
        raise BadRequest
    text, label = " ".join(request.POST.get("value", "").split()), FIELD_LABELS[name]
    try:
        value = read_value(name, text, load_gazetteer(current().state), local_day(timezone.now()))
    except ValueError as error:
        advice = _ADVICE.get(name, "Escreva um número inteiro, de 0 a 100000.")
        raise EditError(str(error), f"{label}: “{text[:60]}” não serve. {advice}") from None
    with triage.editing(case_id, user) as (editor, case):
        if case.id != case_id:
            raise ConflictError("Este caso foi juntado a outro enquanto você o via.")
        # Only this fact is compared, so that two analysts can correct different ones at once.
        if case.incident and typed(stands := case.incident[name]) != request.POST.get("was", ""):
            raise ConflictError(f"{label} mudou para {written_value(name, stands)} enquanto você corrigia.")
        editor.set(case.id, {name: value})
    _record(request, "corrected", f"Corrigiu {label}", case_id)
    return f"Corrigido. {label}: {written_value(name, value)}."


@_form()
def pair(request: HttpRequest, user: User, case_id: str) -> str:
    """Another case is the same event, or is not."""
    with triage.editing(case_id, user) as (editor, case):
        try:
            other = Case.load(_named(request.POST.get("other", "")))
        except UnknownError as error:
            advice = "Não há caso nem notícia com este endereço. Cole o endereço da página do outro caso."
            raise EditError(str(error), advice) from None
        if other.id != case.id:
            case.check_facts(request.POST.get("seen", ""))
            if request.POST.get("other_key", str(other.standing.key)) != str(other.standing.key):
                raise ConflictError("A outra ocorrência mudou enquanto você a via.")
        if "apart" in request.POST:
            editor.keep_apart(case.id, other.id)
            _record(request, "apart", f"Marcou {other.id} como outro fato", case_id)
            return "Marcadas como fatos diferentes."
        editor.merge([case.id, other.id])
    _record(request, "merged", f"Juntou {other.id}", case_id)
    return "Os dois casos agora são um. Para voltar atrás, use o histórico."


def _named(text: str) -> str:
    """An id or a report's address as it is, and the id in the address of one of the desk's pages."""
    try:
        page = resolve(unquote(urlsplit(text.strip()).path))
    except (Resolver404, ValueError):
        return text
    name = page.kwargs.get("case_id") or page.kwargs.get("article_id")
    try:  # a portal has /noticia/ in its addresses too
        return Case.load(text).id
    except UnknownError:
        return str(name or text)


@_form()
def split(request: HttpRequest, user: User, case_id: str) -> str:
    if not (reports := request.POST.getlist("report")):
        raise EditError("no report was chosen", "Marque as notícias que tratam de outro fato.")
    with triage.editing(case_id, user) as (editor, case):
        if not case.story.reports.keys() >= set(reports):
            raise ConflictError("Uma destas notícias saiu do caso enquanto você o via.")
        editor.split(reports)
    _record(request, "split", "Separou notícias", case_id)
    return "Separado. O novo caso está no histórico."


@_form()
def undo(request: HttpRequest, user: User, case_id: str) -> str:
    asked = request.POST.get("correction", "")
    with triage.editing(case_id, user) as (editor, case):
        if asked not in {correction.id for correction in history(editor.engine, case.story.ids)}:
            raise ConflictError("Esta correção já não é deste caso.")
        editor.undo(asked)
    _record(request, "undone", "Desfez uma correção", case_id)
    return "Desfeito."


@_form("#notas")
def note(request: HttpRequest, user: User, case_id: str) -> str:
    case = Case.load(case_id)
    if "delete" in request.POST:
        notes = Entry.objects.filter(review__in=case.story.ids, is_note=True)
        if entry := notes.filter(pk=whole_number(request.POST["delete"]) or 0).first():
            if entry.author_id != user.pk and not user.is_admin:
                raise PermissionDenied
            entry.delete()
            _record(request, "note_deleted", "Apagou uma nota", case_id)
        return ""
    text = request.POST.get("text", "").replace("\0", "").replace("\r\n", "\n").strip()
    if not 0 < len(text) <= MAX_NOTE_CHARS:
        raise EditError("the note is empty or too long", f"Escreva a nota, em até {MAX_NOTE_CHARS} letras.")
    Entry.objects.create(review=case.stored_review(), author=user, is_note=True, text=text)
    return ""


@_form()
def follow(request: HttpRequest, user: User, case_id: str) -> str:
    case, choice = Case.load(case_id), request.POST.get("channel", "")
    channel = channels_for(user).filter(pk=whole_number(choice) or 0).first()
    if not channel and choice not in ("none", "stop"):
        raise EditError("no such channel", "Este canal não está mais disponível.")
    with transaction.atomic():
        Follow.objects.filter(review__in=case.story.ids, user=user).delete()
        if choice == "stop":
            return "Você deixou de seguir este caso."
        values = {"channel": channel, "facts": snapshot(case.incident)}
        Follow.objects.update_or_create(review=case.stored_review(), user=user, defaults=values)
    if channel:
        _record(request, "followed", f"Ligou avisos pelo canal “{channel}”", case_id)
    return (
        f"Se os fatos mudarem, o aviso sai por “{channel}”."
        if channel
        else "O caso está entre os que você segue."
    )
