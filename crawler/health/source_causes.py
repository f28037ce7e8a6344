"""The causes of trouble of a source that is not a portal. Those of the network are as a portal's."""

from __future__ import annotations

from crawler.health.causes import Wording
from crawler.networks import LeftOut
from crawler.rates import DAY
from crawler.state.memory import PortalMemory

_OPERATOR_PT = "Avise quem opera o Atalaia."
_ADDRESS = "Check the address in portals.yaml; the account may have been renamed, suspended or closed."
_ADDRESS_PT = "Confira o endereço; a conta pode ter mudado de nome, sido suspensa ou encerrada."

SOURCE_CAUSES = {
    "unknown_account": Wording(
        "the service knows no such account or folder", _ADDRESS, "Conta ou pasta não encontrada", _ADDRESS_PT
    ),
    "login_needed": Wording(
        "it is shown only to those who log in",
        "Atalaia does not work around it. Ask the publisher for a feed, or for its press e-mail.",
        "Só é visível com login",
        "O Atalaia não contorna a restrição. Peça à instituição um feed ou o e-mail de imprensa.",
    ),
    "opted_out": Wording(
        "the account asks not to be shown or indexed outside its network",
        "Atalaia honours that. Ask the publisher to change the setting, or take it off portals.yaml.",
        "A conta pede para não ser exibida fora da rede",
        "O Atalaia respeita o pedido. Peça à instituição que mude a opção, ou retire a conta da lista.",
    ),
    "no_secret": Wording(
        "its token or password is not set",
        "Set it where the watch and the sweep run, and start them again.",
        "Falta o token ou a senha",
        _OPERATOR_PT,
    ),
    "token_refused": Wording(
        "its token or password was refused",
        "Set the current one. Gmail needs an app password; a server that takes only OAuth cannot be read.",
        "Token ou senha recusados",
        _OPERATOR_PT,
    ),
    "bot_removed": Wording(
        "our bot is not in the channel",
        "Ask the channel's owner to add it as an administrator. What is posted until then cannot be had.",
        "O bot não está no canal",
        "Peça ao dono do canal que adicione o bot como administrador. O que sair até lá não será coletado.",
    ),
    "bot_in_use": Wording(
        "another program takes the bot's updates",
        "Give Atalaia a bot of its own, with no webhook.",
        "Outro programa usa o mesmo bot",
        _OPERATOR_PT,
    ),
    "wrong_kind": Wording(
        "it does not answer as that kind of source",
        "Check its address and its kind in portals.yaml.",
        "Não responde como esse tipo de fonte",
        "Confira o endereço e o tipo da fonte.",
    ),
    "rate_limited": Wording(
        "the service asks us to slow down",
        "Atalaia waits and catches up. If it lasts, give that service's accounts a longer delay.",
        "O serviço pediu menos acessos",
        "O Atalaia espera e depois recupera o atraso. Se persistir, aumente o intervalo entre acessos.",
    ),
    "moved": Wording(
        "it moved to {detail}",
        "If that is the same publisher, list the new address in portals.yaml.",
        "Mudou para {detail}",
        "Se for a mesma instituição, troque o endereço.",
    ),
    "unreadable": Wording(
        "its answer hangs or crashes the reader",
        "Try `atalaia probe` on it.",
        "Resposta ilegível",
        _OPERATOR_PT,
    ),
    "forged_sender": Wording(
        "mail in a listed sender's name was refused, as our server did not vouch for it: {detail} this week",
        "The log names each. If it is genuine, check verified_by, or ask the sender to set up DKIM.",
        "E-mails recusados por remetente não confirmado: {detail} nesta semana",
        "Eles continuam na caixa postal e podem ser falsos. Confirme com o remetente antes de usá-los.",
    ),
    "unread_posts": Wording(
        "some posts were too large or could not be read: {detail} this week",
        "The log names each. Read them at their source.",
        "Mensagens grandes demais ou ilegíveis: {detail} nesta semana",
        "Elas não aparecem na busca. Leia-as na origem.",
    ),
}
_REFUSALS = {"forged_sender": ("forged_sender",), "unread_posts": ("too_large", "unreadable")}


def recent_refusals(memory: PortalMemory, now: float) -> tuple[str, str] | None:
    """The cause and the count, when posts of the last week were not stored and someone should know."""
    sql = "SELECT state, count(*) FROM posts WHERE portal = ? AND published > ? GROUP BY state"
    counts = {row[0]: row[1] for row in memory.database.all(sql, (memory.key, now - 7 * DAY))}
    for cause, states in _REFUSALS.items():
        if count := sum(counts.get(state, 0) for state in states):
            return cause, str(count)
    return None


def left_out_wording(why: LeftOut) -> Wording:
    detail, _, advice = why.english.partition(". ")
    return Wording(detail, f"{advice}.", "Rede não acompanhada", why.portuguese)
