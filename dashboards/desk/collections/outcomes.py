"""How a request stands, in words for analysts."""

from __future__ import annotations

from dataclasses import dataclass

from ir.saved import SaveRequest

_STATUSES = {
    "queued": ("Na fila", ""),
    "running": ("Salvando", "warning"),
    "done": ("Concluído", "ok"),
    "failed": ("Falhou", "danger"),
}
_LATER = "Tente de novo mais tarde."
CAUSES = {
    # The page could not be fetched.
    "dns": "O endereço não existe. Confira se foi digitado certo.",
    "refused": f"O site recusou a conexão. {_LATER}",
    "unreachable": f"Não foi possível chegar ao site. {_LATER}",
    "timeout": f"O site demorou demais para responder. {_LATER}",
    "tls": "O certificado de segurança do site não é válido.",
    "proxy": "O proxy da rede não deixou o pedido passar. Avise a administração.",
    "connection": f"A conexão caiu no meio da resposta. {_LATER}",
    "server_error": f"O site respondeu com um erro. {_LATER}",
    "rate_limited": f"O site pediu menos acessos. {_LATER}",
    "blocked": "O site exige login ou bloqueia o acesso de robôs.",
    "paywall": "A página é só para assinantes.",
    "not_found": "A página não existe mais nesse endereço.",
    "robots": "O site proíbe a coleta dessa página (robots.txt).",
    "moved": "O endereço leva a outro site. Se for o caso, peça-o pelo endereço novo:",
    "redirect_loop": "O site redireciona sem parar.",
    "private_address": "Endereços da rede interna não podem ser salvos, a menos que a administração permita.",
    "bad_address": "O endereço, ou aquele para o qual ele leva, não é válido.",
    "excluded": "A administração excluiu esse endereço da coleta.",
    "not_html": "Não é uma página da web. PDFs, imagens e vídeos não são salvos.",
    "too_large": "A página é grande demais.",
    # It was fetched, and gave no text.
    "listing": "A página é só uma lista de links. Para guardar as notícias dela, salve o site.",
    "soft_404": "O site diz que a página não existe.",
    "needs_javascript": "A página só mostra o texto com JavaScript, que não é executado ao salvar páginas.",
    "truncated": f"A página chegou pela metade. {_LATER}",
    "no_text": "A página não tem texto para guardar.",
    "unreadable": "Não foi possível ler a página.",
    "forgotten": "A administração removeu essa página do acervo.",
    # It was saved, with something to tell.
    "unchanged": "Ela não mudou desde que foi salva nesta coleção, e a cópia de antes continua valendo.",
    "changed": "Ela mudou desde que foi salva nesta coleção. As duas cópias ficam guardadas.",
    "collected": "Ela já estava no acervo, e a coleção mostra a notícia como o Atalaia a coletou.",
    "gone": "A página não está mais guardada: foi removida da coleção ou do acervo.",
    # About a site.
    "no_pages": "Nenhuma página com texto foi encontrada no site.",
    "page_cap": "A visita parou no limite de páginas. Visite de novo para continuar.",
    "time_cap": "A visita parou no limite de tempo. Visite de novo para continuar.",
    "request_full": "O pedido chegou ao máximo de páginas que pode reunir.",
    "incomplete": "Algumas páginas não responderam. Visite de novo para buscá-las.",
    # About us.
    "not_stored": "O motor de busca recusou a página. Avise a administração.",
    "crashed": "O Atalaia falhou ao atender o pedido. Avise a administração.",
}


@dataclass(frozen=True)
class Outcome:
    status: str
    tone: str  # the badge's class
    cause: str | None


def describe(request: SaveRequest) -> Outcome:
    cause = CAUSES.get(request.cause, request.cause) if request.cause and not request.is_pending else None
    if cause and request.cause == "moved":
        cause = f"{cause} {request.detail}"
    return Outcome(*_STATUSES[request.status], cause)
