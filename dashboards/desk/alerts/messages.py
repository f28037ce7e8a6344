"""What the messages say: plain text, in which a portal's words never start a line of their own."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal
from uuid import UUID

from django.urls import reverse

from dashboards.desk import wording
from dashboards.desk.alerts.models import Alert, Channel, Delivery
from dashboards.desk.runtime import current
from dashboards.desk.templatetags.desk import published, topic_label, web_url
from dashboards.geography.shading import figure
from ir.article import Article
from ir.facts import KIND_LABELS, Facts

Kind = Literal["story", "burst", "digest", "trouble", "recovery", "test"]

# A list longer than this ends with a link to the rest.
MAX_LISTED = 30
_MAX_TITLE_CHARS = 160
_FORGOTTEN = "Notícia removida do acervo"
_ENTRY = "• "
_REST = re.compile(r"(?:E mais ([\d.]+)\. )?(Veja todos: \S+)")
_LINKS = "No portal: "
# Controls, the marks that reverse the direction of what follows, and halves of an emoji. The database
# refuses those, and one such message would hold up every alert behind it.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Message:
    kind: Kind
    subject: str
    body: str
    articles: Sequence[Article] = ()

    def delivery(self, channel: Channel, alert: Alert | None = None) -> Delivery:
        articles = [
            {
                "id": a.id,
                "story_id": a.story_id,
                "url": _link(a),
                "title": _title(a),
                "portal": line(a.portal),
            }
            for a in self.articles
        ]
        return Delivery(
            channel=channel,
            alert=alert,
            kind=self.kind,
            subject=self.subject,
            body=self.body,
            articles=articles,
        )


def line(text: str, limit: int = 400) -> str:
    flat = " ".join(_UNPRINTABLE.sub(" ", text).split())
    return flat if len(flat) <= limit else flat[: limit - 1].rstrip() + "…"


def desk_link(name: str, *arguments: object) -> str:
    return current().options.url + reverse(name, args=arguments)


def story_message(alert: Alert, article: Article) -> Message:
    topics = ", ".join(map(topic_label, article.topics))
    paragraphs = [
        _heading(article) + (f"\nTemas: {line(topics)}" if topics else ""),
        line(article.summary),
        f"{_LINKS}{_link(article)}\nNo Atalaia: {desk_link('article', article.id)}",
        _footer(alert),
    ]
    return Message("story", f"[{line(str(alert))}] {_title(article)}", _text(paragraphs), [article])


def list_message(alert: Alert, articles: Sequence[Article], total: int, batch: UUID | None = None) -> Message:
    """A digest, or an immediate alert's burst. `articles` are the first of the `total` in that `batch`."""
    counted = wording.counted(total, "caso novo", "casos novos")
    heading = f"Resumo do dia: {counted}" if alert.is_daily else counted
    entries = [f"{_ENTRY}{_heading(article)}\n{_link(article)}" for article in articles]
    link = desk_link("alerts:batch", batch) if batch else desk_link("alerts:news", alert.pk)
    body = _text([*entries, _rest(total - len(articles), f"Veja todos: {link}"), _footer(alert)])
    return Message("digest" if alert.is_daily else "burst", f"[{line(str(alert))}] {heading}", body, articles)


def trial_message(sender: str, alert: Alert | None) -> Message:
    what = f"o alerta “{line(str(alert))}” chega" if alert else "as mensagens do Atalaia chegam"
    body = f"Teste enviado por {line(sender)}. Se você está lendo isto, {what} por este canal."
    return Message("test", "[Atalaia] Mensagem de teste", _text([body, desk_link("alerts:index")]))


def incident_line(facts: Facts) -> str:
    """Such as "Homicídio em Toledo, 25/12/2026: 1 morto, 2 feridos". What is unknown is left out."""

    def hedged(text: str, name: str) -> str:
        return f"{text} (provável)" if name in facts.guessed else text

    what = KIND_LABELS.get(facts.kind, facts.kind)
    if place := facts.municipality or facts.elsewhere:
        what += hedged(f" em {place}", "municipality")
    if facts.date:
        what += hedged(f", {facts.date:%d/%m/%Y}", "date")
    people = ((facts.dead, "morto"), (facts.injured, "ferido"), (facts.arrested, "preso"))
    toll = [wording.counted(count, word, f"{word}s") for count, word in people if count]
    if facts.drugs_kg:
        toll.append(f"{figure(facts.drugs_kg)} kg de drogas")
    return line(f"{what}: {', '.join(toll)}" if toll else what)


def shortened(body: str, room: int) -> str:
    """For a chat. A story loses its summary, and a list its last entries, which are counted; links stay."""
    paragraphs = body.split("\n\n")
    if len(body) <= room:
        return body
    if len(paragraphs) > 2 and paragraphs[-2].startswith(_LINKS):
        return _text([paragraphs[0], *paragraphs[-2:]])
    entries = list(takewhile(lambda paragraph: paragraph.startswith(_ENTRY), paragraphs))
    closing, unlisted, link = paragraphs[len(entries) :], 0, ""
    if closing and (rest := _REST.fullmatch(closing[0])):
        closing, unlisted, link = closing[1:], int((rest[1] or "0").replace(".", "")), rest[2]
    while entries and len(body) > room:
        unlisted += len(re.findall(f"^{_ENTRY}", entries.pop(), re.MULTILINE))
        body = _text([*entries, _rest(unlisted, link), *closing])
    return body


def leave_out(delivery: Delivery, ids: Set[str]) -> None:
    """Rewrites a message that quotes some of these articles, leaving nothing of them. Does not save."""
    if delivery.kind == "story":
        delivery.subject, delivery.body = f"[{line(str(delivery.alert))}] {_FORGOTTEN}", f"{_FORGOTTEN}."
    else:
        # A list opens with one paragraph for each of its articles.
        paragraphs = delivery.body.split("\n\n")
        gone = {position for position, article in enumerate(delivery.articles) if article["id"] in ids}
        kept = [text for position, text in enumerate(paragraphs) if position not in gone]
        kept.insert(len(delivery.articles) - len(gone), "\n".join([f"{_ENTRY}{_FORGOTTEN}."] * len(gone)))
        delivery.body = _text(kept)
    delivery.articles = [article for article in delivery.articles if article["id"] not in ids]


def _title(article: Article) -> str:
    return line(article.title, _MAX_TITLE_CHARS)


def _link(article: Article) -> str:
    return re.sub(r"\s", "%20", _UNPRINTABLE.sub("", web_url(article.url)))


def _heading(article: Article) -> str:
    source = [article.portal, published(article), ", ".join(article.municipalities[:4])]
    incident = [f"Ocorrência: {incident_line(article.incident)}"] if article.incident else []
    return "\n".join([_title(article), *incident, line(" · ".join(filter(None, source)))])


def _rest(unlisted: int, link: str) -> str:
    return f"E mais {wording.number(unlisted)}. {link}".rstrip() if unlisted else link


def _footer(alert: Alert) -> str:
    return f"Para pausar ou ajustar este alerta: {desk_link('alerts:alert', alert.pk)}"


def _text(paragraphs: Sequence[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))
