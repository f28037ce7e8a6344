"""The named causes of a portal's trouble: in English for admins, and in Portuguese for analysts."""

from __future__ import annotations

from typing import NamedTuple


class Wording(NamedTuple):
    detail: str
    advice: str
    cause_label: str
    advice_label: str


_WAIT = "Nothing to do unless it lasts; Atalaia keeps trying."
_WAIT_PT = "Nada a fazer, a menos que persista; o Atalaia continua tentando."
_CHECK = "Check the address in portals.yaml, and whether it opens in a browser."
_CHECK_PT = "Veja se o endereço abre no navegador. Se mudou, basta trocá-lo no cadastro do portal."
_ASK = "Ask the portal to allow the Atalaia user agent. Atalaia does not work around it."
_ASK_PT = "Peça ao portal que autorize o Atalaia, que não contorna a restrição."

CAUSES = {
    "dns": Wording("its name is not found in DNS", _CHECK, "Endereço não encontrado (DNS)", _CHECK_PT),
    "refused": Wording(
        "it refuses connections",
        f"{_CHECK} A portal without https must be listed with http://.",
        "Conexão recusada",
        _CHECK_PT,
    ),
    "unreachable": Wording("it cannot be reached", _CHECK, "Servidor inacessível", _CHECK_PT),
    "timeout": Wording("it does not answer in time", _WAIT, "Não responde a tempo", _WAIT_PT),
    "connection": Wording("its answers break off", _WAIT, "Conexão interrompida", _WAIT_PT),
    "server_error": Wording("it answers with errors", _WAIT, "Erro no servidor do portal", _WAIT_PT),
    "tls": Wording(
        "its TLS certificate or handshake is not valid",
        "Tell the portal. To accept the risk for this portal alone, set verify_tls: false on it.",
        "Certificado (TLS) inválido",
        "Avise o portal. No cadastro dele, é possível aceitar o risco e dispensar o certificado.",
    ),
    "proxy": Wording(
        "our proxy cannot be used",
        "Check HTTP_PROXY and HTTPS_PROXY, and the proxy's login.",
        "Falha no nosso proxy",
        "O problema não é do portal. Avise quem opera o Atalaia.",
    ),
    "our_network": Wording(
        "our own network seems to be down: the portals stopped answering together",
        "Check this host's connection, DNS and proxy.",
        "Nossa rede parece estar fora do ar",
        "O problema não é do portal. Avise quem opera o Atalaia.",
    ),
    "rate_limited": Wording(
        "it asks us to slow down",
        "If it lasts, give the portal a longer delay in portals.yaml.",
        "O portal pediu menos acessos",
        "Se persistir, vale aumentar a pausa entre acessos, no cadastro do portal.",
    ),
    "blocked": Wording("it blocks us", _ASK, "O portal bloqueia o acesso", _ASK_PT),
    "robots": Wording("its robots.txt forbids us", _ASK, "O robots.txt proíbe a coleta", _ASK_PT),
    "paywall": Wording("its articles are behind a paywall", _ASK, "Conteúdo só para assinantes", _ASK_PT),
    "moved": Wording(
        "it moved to {detail}",
        "If that is the same portal, list the new address in portals.yaml.",
        "Mudou para {detail}",
        "Se for o mesmo portal, basta trocar o endereço no cadastro dele.",
    ),
    "not_found": Wording("its front page is not found", _CHECK, "Página inicial não encontrada", _CHECK_PT),
    "redirect_loop": Wording("it redirects without end", _CHECK, "Redirecionamento sem fim", _CHECK_PT),
    "bad_address": Wording("it redirects to a bad address", _CHECK, "Redirecionamento inválido", _CHECK_PT),
    "private_address": Wording(
        "it leads to a private address",
        "If the portal really is on your network, list that very host, without public_only.",
        "Aponta para um endereço privado",
        "Só quem opera o Atalaia pode autorizar um endereço da rede interna.",
    ),
    "not_html": Wording(
        "its address is not that of a web page",
        "List the portal's front page as its url, and any feed under feeds.",
        "O endereço não é de uma página",
        _CHECK_PT,
    ),
    "too_large": Wording(
        "its pages are too large",
        "Raise crawl.max_page_mb, or name a feed under feeds.",
        "Páginas grandes demais",
        "Indicar um feed no cadastro do portal pode resolver.",
    ),
    "unreadable": Wording(
        "its pages hang or crash the extractor",
        "Save one and try `atalaia extract` on it.",
        "Páginas ilegíveis",
        "Avise quem opera o Atalaia.",
    ),
    "needs_javascript": Wording(
        "it needs JavaScript to show its news",
        "Install the browser (pip install 'atalaia[render]' and apt-get install chromium-headless-shell; "
        "under Compose, see docs/compose.md), or name a feed or sitemap under feeds.",
        "Exige JavaScript",
        "Peça a quem opera o Atalaia que instale o navegador. Indicar um feed no cadastro pode bastar.",
    ),
    "no_articles": Wording(
        "no articles were recognised",
        "The address may be too narrow, or the portal may need selectors. Try each with `atalaia probe`.",
        "Nenhuma notícia reconhecida",
        "O endereço pode ser restrito demais, ou faltam seletores no cadastro do portal.",
    ),
    "replaced": Wording(
        "its articles' addresses show something else, such as a maintenance page or a new owner's site",
        "Open it in a browser. Stored articles are kept, and collection resumes when they are back. "
        "If the domain was sold, take it off portals.yaml.",
        "Outra página no lugar das notícias (manutenção ou domínio vendido)",
        "As notícias já coletadas estão guardadas. Veja o portal no navegador; se mudou de dono, "
        "ele deve sair da lista.",
    ),
    "rebuilt": Wording(
        "its earlier articles left their addresses all at once; its new pages are being collected",
        "Open it in a browser. If it was only rebuilt, do nothing. "
        "If the domain was sold, take it off portals.yaml.",
        "Portal refeito ou com novo dono",
        "As notícias já coletadas estão guardadas, e a coleta continua. Veja o portal no navegador; "
        "se mudou de dono, ele deve sair da lista.",
    ),
    "flood": Wording(
        "it showed far more new articles than it can have published; {detail} were stored as backfill",
        "They can be searched, and raised no alert. See whether it republished its archive with new dates.",
        "Volume anormal: {detail} notícias guardadas sem gerar alerta",
        "O portal parece ter republicado notícias antigas com data nova. Elas aparecem na busca.",
    ),
    "low_coverage": Wording(
        "only {detail} of the recent articles that it lists were stored",
        "Run `atalaia explain` on one of the missed addresses.",
        "Só {detail} das notícias que o portal lista foram coletadas",
        "Veja o motivo e abra os exemplos. Se forem notícias com texto, avise quem opera o Atalaia.",
    ),
    "incomplete": Wording(
        "stories stored without a later page: {detail}",
        "Nothing to do unless it lasts; each sweep asks for the page again.",
        "Notícias guardadas sem a continuação: {detail}",
        "Leia o restante no portal. O Atalaia continua tentando buscá-lo.",
    ),
    "silent": Wording(
        "it has been silent for longer than its rate explains",
        "See in a browser whether it still publishes; if so, run `atalaia probe` on it.",
        "Sem notícias há mais tempo que o normal",
        "Veja no navegador se o portal continua publicando.",
    ),
    "stale_feed": Wording(
        "its feed has gone stale; its pages are followed instead",
        "Nothing to do.",
        "Feed desatualizado",
        "Nada a fazer: as notícias são lidas nas páginas do portal.",
    ),
}
