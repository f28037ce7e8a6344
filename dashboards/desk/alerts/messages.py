"""What the messages say: plain text, in which a portal's words never start a line of their own."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Literal

from django.urls import reverse

from dashboards.desk import wording
from dashboards.desk.alerts.models import Alert, Channel, Delivery
from dashboards.desk.runtime import current
from dashboards.desk.templatetags.desk import published, topic_label, web_url
from ir.article import Article

Kind = Literal["story", "burst", "digest", "trouble", "recovery", "test"]

# A list longer than this ends with a link to the rest.
MAX_LISTED = 30
_MAX_TITLE_CHARS = 160
_FORGOTTEN = "Notícia removida do acervo"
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
        f"{_title(article)}\n{_facts(article)}" + (f"\nTemas: {line(topics)}" if topics else ""),
        line(article.summary),
        f"No portal: {_link(article)}\nNo Atalaia: {desk_link('article', article.id)}",
        _footer(alert),
    ]
    return Message("story", f"[{line(str(alert))}] {_title(article)}", _text(paragraphs), [article])


def list_message(alert: Alert, articles: Sequence[Article], total: int) -> Message:
    """A digest, or an immediate alert's burst. `articles` are the first of the `total`."""
    counted = wording.counted(total, "caso novo", "casos novos")
    heading = f"Resumo do dia: {counted}" if alert.is_daily else counted
    entries = [f"• {_title(article)}\n{_facts(article)}\n{_link(article)}" for article in articles]
    if total > len(articles):
        rest = wording.number(total - len(articles))
        entries.append(f"E mais {rest}. Veja todos: {desk_link('alerts:news', alert.pk)}")
    body = _text([*entries, _footer(alert)])
    return Message("digest" if alert.is_daily else "burst", f"[{line(str(alert))}] {heading}", body, articles)


def trial_message(sender: str, alert: Alert | None) -> Message:
    what = f"o alerta “{line(str(alert))}” chega" if alert else "as mensagens do Atalaia chegam"
    body = f"Teste enviado por {line(sender)}. Se você está lendo isto, {what} por este canal."
    return Message("test", "[Atalaia] Mensagem de teste", _text([body, desk_link("alerts:index")]))


def leave_out(delivery: Delivery, ids: Set[str]) -> None:
    """Rewrites a message that quotes some of these articles, leaving nothing of them. Does not save."""
    if delivery.kind == "story":
        delivery.subject, delivery.body = f"[{line(str(delivery.alert))}] {_FORGOTTEN}", f"{_FORGOTTEN}."
    else:
        # A list opens with one paragraph for each of its articles.
        paragraphs = delivery.body.split("\n\n")
        gone = {position for position, article in enumerate(delivery.articles) if article["id"] in ids}
        kept = [text for position, text in enumerate(paragraphs) if position not in gone]
        kept.insert(len(delivery.articles) - len(gone), "\n".join([f"• {_FORGOTTEN}."] * len(gone)))
        delivery.body = _text(kept)
    delivery.articles = [article for article in delivery.articles if article["id"] not in ids]


def _title(article: Article) -> str:
    return line(article.title, _MAX_TITLE_CHARS)


def _link(article: Article) -> str:
    return re.sub(r"\s", "%20", _UNPRINTABLE.sub("", web_url(article.url)))


def _facts(article: Article) -> str:
    facts = [article.portal, published(article), ", ".join(article.municipalities[:4])]
    return line(" · ".join(filter(None, facts)))


def _footer(alert: Alert) -> str:
    return f"Para pausar ou ajustar este alerta: {desk_link('alerts:alert', alert.pk)}"


def _text(paragraphs: Sequence[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))
