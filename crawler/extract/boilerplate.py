"""Lines that Brazilian portals put in and around a story, told by their wording."""

from __future__ import annotations

import re
from functools import lru_cache

from crawler.extract.wording import fold

_MAX_CHARS = 420
_LEADING_MARKS = re.compile(r"^[\W_]+")
_NETWORK = (
    r"(?:whats ?app|whats|zap|telegram|instagram|facebook|twitter|tiktok|youtube|threads|bluesky|linkedin"
    r"|google (?:news|noticias|discover)|redes sociais|newsletters?|e-?mail|celular|canal|grupos?|comunidade)"
)
_POINTER = re.compile(
    r"(?:(?:leia|veja|confira|saiba|assista|ouca|ler|ver|acesse)\s+(?:tambem|mais|ainda|a seguir|outras)"
    r"(?:\s+(?:noticias?|materias?|sobre|em|n[oa]|aqui)\b[^.:]{0,50})?"
    r"|(?:voce )?(?:tambem )?(?:pode|podera|vai) (?:tambem )?(?:gostar"
    r"|(?:se |te |lhe )?interessar)[^.:]{0,20}|(?:noticias?|materias?|posts?|postagens|artigos?|conteudos?"
    r"|links|videos|publicacoes) (?:relacionad|recomendad|semelhante|similar|recente)\w*|relacionad[oa]s?"
    r"|recomendad[oa]s?(?: para voce)?|(?:as |noticias )?mais (?:lid|vist|acessad|recent"
    r"|popular)\w+[^.:]{0,20}|(?:ultimas|outras|mais)(?: (?:noticias|materias|publicacoes|postagens))"
    r"(?: d[eoa] [^.:]{0,30})?|(?:noticia|materia|post|artigo|postagem) (?:anterior|seguinte)"
    r"|proxim[oa] (?:noticia|materia|post|artigo))\s*(?:$|[:>»→|…]|[-–—]\s|\.+$|!$)"
)
_LINKED_POINTER = re.compile(r"(?:leia|veja|confira|saiba|relembre|entenda|assista|acesse|clique|tags?)\b")
_COMMENTS = re.compile(
    r"(?:(?:\d+|um|nenhum|sem|ver|todos os) )?comentarios?(?: \(?\d+\)?"
    r"| d[oe]s? (?:leitor|face|internauta)\w+| (?:para|em|sobre) (?!.*\w\.$).*)?\W*$"
    r"|(?:deixe|faca|envie|escreva|postar|adicionar|adicione|enviar) (?:aqui )?(?:o |a )?"
    r"(?:um|uma|seu|sua|novo)? ?(?:comentario|resposta|opiniao)|comente"
    r"(?: (?:esta|essa|aqui|abaixo|com|pelo)\b.*)?\W*$|opiniao d[oe]s? leitor"
    r"|o que (?:(?:os leitores|voce) ach|dizem (?:os |nossos )+leitores)"
    r"|\d+ (?:respostas?|thoughts?|comments?)\b.{0,3}"
    r"(?:$|on|para)|leave a (?:reply|comment)|comments$|sobre [oa] (?:autor|autora|colunista)\W*$"
)
_PITCH = re.compile(
    r"(?:^|[.!?:] )(?:e |entao,? )?(?:receba|siga|sigam|curta|acompanhe|participe"
    r"|entre (?:n[oa]s?|em(?! contato)|para|agora|ja)|inscreva|assine|cadastre|faca parte|junte"
    r"|baixe|ative|adicione"
    r"|compartilhe|fique (?:por dentro|bem|sempre|inf)"
    rf"|quer (?:receber|ficar|saber|ler)|para receber|nos siga|nos acompanhe"
    rf"|ja (?:segue|conhece))\b.{{0,160}}\b{_NETWORK}\b"
    r"|^(?:quer (?:receber|ficar (?:por dentro|bem inf|inf))[^.?]{0,80}\?|nao perca nenhuma"
    r"|(?:siga|acompanhe) .{0,50}\bnas redes\b|.{0,60}[?!] (?:entao,? )?compartilhe\b"
    rf"|.{{0,40}} (?:tambem |agora )?esta no {_NETWORK}[!.] (?:entre|siga|clique|participe|inscreva)"
    r"|(?:est|ess)[ea] (?:post|entrada) foi publicad|siga-nos|siga a gente"
    r"|gostou d[aeo]|curtiu\b|(?:tem|quer enviar) (?:uma|alguma) "
    r"(?:sugestao|denuncia|pauta)|(?:clique|toque) (?:aqui|no link|e |para|na imagem)"
    r"|assine (?:ja|agora|[oa] )|seja (?:um )?(?:assinante|apoiador)|apoie (?:o|a|nosso) |ja e assinante"
    r"|(?:veja|confira|leia) (?:mais|outras|as ultimas) noticias|videos?: "
    r"(?:mais assistidos|tudo sobre|veja)|assista aos videos mais|envie (?:sua|sugest)"
    r"|(?:nos )?(?:utilizamos|usamos) cookies|(?:este|esse|nosso) (?:site|portal) (?:usa|utiliza)"
    r"|(?:o )?seu (?:endereco de e-?mail nao|navegador nao)|(?:the|o) post .{10,250} "
    r"(?:appeared first|apareceu primeiro)|os comentarios (?:sao|nao|publicados)"
    r"|(?:este|esse) (?:texto|artigo|conteudo) nao (?:reflete|representa)"
    r"|(?:encontrou|viu|achou) (?:algum|um) erro|erro na (?:materia|noticia)\?"
    r"|(?:e )?(?:proibida|permitida|vedada) a reproducao|copyright\b)"
    rf"|\b(?:nosso|nossa|nossos|nossas) {_NETWORK}\b.{{0,60}}\b(?:siga|clique|acesse|participe|entre)\b"
    rf"|\b(?:siga|acesse|curta|participe d[oa]s?|entre n[oa]s?|inscreva-se n[oa]) (?:[oa]s? )?noss[oa]s? "
    rf"(?:{_NETWORK}|pagina|perfil)"
    r"|^(?:site )?desenvolvido por:? \S+(?: \S+){0,3}$|^.{0,60}(?:ltda|me|eireli|s/?a)\W{1,4}cnpj\W{1,3}\d"
    r"|todos os direitos reservados|^.{0,60}\bclique aqui\b.{0,80}$"
)
_LABEL = re.compile(
    r"(?:(?:continua|continue lendo|a materia continua) (?:apos|depois) (?:d?[ao] )?(?:publicidade|anuncio)"
    r"|publicidade|anuncios?|advertisement|(?:conteudo )?patrocinado|compartilh\w+(?: \w+){0,3}|imprimir"
    r"|tweet|curtir(?: isso)?|carregando|voltar|(?:continue|continuar) lendo|ouvir(?: \w+){0,2}"
    r"|ouca (?:est|ess)\w \w+|(?:\w+ )?tamanho d[aeo] (?:fonte|letra|texto).{0,12}"
    r"|\d+ min(?:utos?)?\.? de leitura|tempo de leitura.{0,20}|\d[\d.]* (?:visualizacoes|acessos|views)"
    r"|ver (?:essa|esta) foto no instagram|view this post on instagram)\W*$"
    r"|(?:tags?|marcadores|palavras.chaves?|categorias?|assuntos|topicos|arquivado em|registrado em"
    r"|acessos)\s*:|(?:uma publicacao compartilhada|a post shared) (?:por|by)|\[/?[a-z_]+[^\]]*\]$"
)
_CREDIT = re.compile(
    r"(?:fotos?|imagem|imagens|creditos?|arte|ilustracao|legenda)(?: d[ae] \w+| ilustrativ\w+)?\s*"
    r"(?:[:/|]|[-–] |$)|(?:reproducao|divulgacao)\s*(?:/|\W*$)"
)
_ENDS_IN_CREDIT = re.compile(
    r"(?:\b(?:fotos?|imagem|creditos?)\s*:|\((?:foto|divulgacao|reproducao)\b)[^:]{0,70}$"
    r"|/\s?(?:divulgacao|reproducao)\W*$"
)
_MAX_CAPTION_CHARS = 260


class Line:
    STORY = 0
    POINTER = 1  # announces other stories
    COMMENTS = 2  # starts what comes after the story
    OTHER = 3


def classify_line(text: str, has_link: bool) -> int:
    return Line.STORY if len(text) > _MAX_CHARS else _classify(text, has_link)


@lru_cache(maxsize=256)  # weighing and cleaning ask about the same lines of a page
def _classify(text: str, has_link: bool) -> int:
    line = _LEADING_MARKS.sub("", fold(text))
    if not line or text[0] == "©":
        return Line.OTHER
    if _POINTER.match(line):
        return Line.POINTER
    if len(line) < 160 and _COMMENTS.match(line):
        return Line.COMMENTS
    if _LABEL.match(line) or (text[0] not in "\"“'‘—" and _PITCH.search(line)):
        return Line.OTHER
    if has_link and len(line) < 200 and (text[0] in "+>»►▶➡👉" or _LINKED_POINTER.match(line)):
        return Line.OTHER
    if len(line) < _MAX_CAPTION_CHARS:
        # Two sentences before a credit are a short note with its photographer, not a caption.
        credit = _CREDIT.match(line) or _ENDS_IN_CREDIT.search(line)
        if credit and not re.search(r"\w{3}\. \w+ \w+ \w", line[: credit.start()]):
            return Line.OTHER
    return Line.STORY
