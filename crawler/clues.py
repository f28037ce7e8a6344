"""What an address and its anchor say about a page before it is fetched."""

from __future__ import annotations

import calendar
import re
from datetime import date
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlsplit

FILE_EXTENSIONS = (
    "jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|mp[34g]|m4[av]|mov|avi|wmv|webm|og[gv]|wav|flv|m3u8|pdf|docx?"
    "|xlsx?|pptx?|od[tsp]|rtf|csv|txt|epub|ics|zip|rar|7z|gz|tar|exe|apk|dmg|css|js|json|woff2?|ttf"
)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_FILE = _pattern(rf"\.(?:{FILE_EXTENSIONS})$")
# Pages that act, or that show the reader's own things, in the common publishing systems.
_MACHINERY = _pattern(
    r"/(?:wp-(?:admin|json|login|content|includes|signup|comments-post)|xmlrpc|cdn-cgi|log(?:in|out)|signin"
    r"|carrinho|checkout|minha-conta|trackback|comment-page-\d+|attachment|embed|compartilhar|share|mailto)"
    r"(?:[/.?]|$)|[?&](?:replytocom|attachment_id|cpage|share|add-to-cart|redirect_to|showcomment|ical)="
)
_SOURCE = _pattern(r"/(?:feeds?|rss2?|atom)(?:[/.?]|$)|\.(?:rss|atom|xml)(?:\?|$)|[?&](?:feed=|format=feed)")
# Further up the path, such a word may be the folder of the stories: /feed/homem-e-preso/.
_SURELY_SOURCE = _pattern(
    r"/(?:feeds?|rss2?|atom)(?:\.\w+)?/?(?:\?|$)|\.(?:rss|atom|xml)(?:\?|$)|[?&](?:feed=|format=feed)"
    r"|/feeds/(?:\d+/)*(?:posts|comments)/"
)
_COPY = _pattern(
    r"[/.](?:amp|print|imprimir|impressao|imprime|versao-impressao|printable)(?:[/.?]|$)"
    r"|[?&](?:amp|print|imprimir|impressao)(?:[=&]|$)|=(?:amp|print|imprimir)(?:&|$)|[?&]m=1(?:&|$)"
)
_COPY_ANCHOR = _pattern(
    r"^\W*(?:imprim\w+|print|(?:vers[ãa]o )?(?:para |de )?impress[ãa]o|(?:vers[ãa]o )?amp)\b"
)
_PAGED = _pattern(
    r"/(?:page|pagina|pag|pg)[/-]?(\d{1,4})(?:\.\w+|/)?(?:\?|$)"
    # Some sites number their stories as `?page=4102`, and no sweep reads that far into a listing.
    r"|[?&](?:[\w-]+[-_])?(?:(?:page|pagina|pag|pg)(?!=\d{4})|paged|start|limitstart|offset|inicio)=(\d+)"
)
_ONWARD = _pattern(
    r"pr[óo]xim[ao]|seguinte|antig[ao]s|anterior|\b(?:older|next)\b|(?:carregar|ver|mostrar) mais"
    r"|mais (?:not[íi]cias|posts|mat[ée]rias)|^\s*[»›>→]+\s*$"
)
_READ_ON = _pattern(
    r"^\W*(?:(?:leia|ler) (?:mais|tudo|(?:a )?(?:mat[ée]ria|not[íi]cia))|continu\w+ (?:lendo|a ler))"
)
_INVITATION = _pattern(r"\W*(?:clique|acesse|confira|saiba|veja|leia|assista|ou[çc]a)\b")
# A hash or a UUID, but not a word with a number after it.
_CODE = _pattern(r"(?![a-z]{4,}\d{1,4}$)(?=.*\d)(?:[a-z\d]{6,64}|[a-f\d]{8}(?:-[a-f\d]{4,12}){4})")
_ARCHIVE = _pattern(
    r"/(?:tags?|etiquetas?|author|autor(?:es)?|assuntos?|label)/[^/]+/?$|/(?:19|20)\d\d(?:/\d\d?){1,2}/?$"
    r"|^/(?:19|20)\d\d/?$|[?&](?:tag|author|year|busca|search)=|[?&]m=(?:19|20)\d\d"
)
_CATEGORY = _pattern(r"/category/[^.\d]+$|[?&](?:cat|category_name)=[^&]*$")
_STATIC = _pattern(r"[?&]page_id=\d+")
_NAMES_ARTICLE = _pattern(r"[?&](?:p|\w*id|id\w*|cod\w*|noticia|materia)=\d")
_DATE = re.compile(r"(?<![^/=])((?:19|20)\d\d)([/-])(0?[1-9]|1[0-2])(?:\2(0?[1-9]|[12]\d|3[01]))?(?=/|$)")
_DAY_FIRST_DATE = re.compile(r"(?<=/)\d\d[/-]\d\d[/-](?:19|20)\d\d(?!\d)")
_WORD = re.compile(r"[^\W\d_]+")
_FILE_SUFFIX = re.compile(r"\.[a-z]{2,5}$")
_SECURITY = _pattern(
    r"pol[ií]ci|seguran[çc]a|\bpres[oa]s?\b|pris[ãa]o|crim[ei]|homic[ií]d|feminic|assass|\bmort[eoa]|tr[áa]fic"
    r"|droga|roub|furt|assalt|\btiro|balead|\barmas?\b|apreen|opera[çc][ãa]o|acidente|sequestr|viol[êe]nc"
    r"|golpe|suspeit|delega|bombeir|inc[êe]ndio|desaparec|\bp(?:m|f|rf|cpr)\b"
)


def is_unwanted(url: str) -> bool:
    """A file, a feed, or the machinery of the site."""
    return is_no_page(url) or bool(_SURELY_SOURCE.search(target_of(url)))


def is_no_page(url: str) -> bool:
    """A file, or the machinery of the site. Not even a headline is believed of it."""
    path = urlsplit(url).path
    segments = [segment for segment in path.split("/") if segment]
    # A wrong relative link adds the same segments again at every step.
    repeats_itself = len(segments) - len(set(segments)) > 2 or len(segments) > 12
    return repeats_itself or is_file(url) or bool(_MACHINERY.search(target_of(url)))


def is_file(url: str) -> bool:
    return bool(_FILE.search(urlsplit(url).path))


def is_source(url: str) -> bool:
    """Worth trying as a feed or a sitemap."""
    target = target_of(url)
    return bool(_SURELY_SOURCE.search(target) or (_SOURCE.search(target) and not looks_like_article(url)))


# Every poll of a source asks it of the same addresses.
@lru_cache(maxsize=8192)
def looks_like_article(url: str) -> bool:
    return article_odds(url, "") >= 0.5


def is_copy(url: str, anchor: str = "") -> bool:
    """The print or AMP form of another page."""
    return bool(_COPY.search(target_of(url)) or (_COPY_ANCHOR.search(anchor) and not is_headline(anchor)))


def is_archive(url: str) -> bool:
    """Articles by tag, author or date: the same ones that the sections list."""
    target = target_of(url)
    return bool(_ARCHIVE.search(target)) and not _NAMES_ARTICLE.search(target)


def is_never_article(url: str) -> bool:
    """Such a page may show one whole article, and still not be that article's address."""
    target = target_of(url)
    if _NAMES_ARTICLE.search(target) and not _STATIC.search(target):
        return False
    is_listing = page_number(url) is not None or is_archive(url) or _CATEGORY.search(target)
    return bool((is_listing and _slug_words(url) < 5) or _STATIC.search(target))


def names_article(parameter: str) -> bool:
    return bool(_NAMES_ARTICLE.match(f"?{parameter}=1"))


def page_number(url: str) -> int | None:
    match = _PAGED.search(target_of(url))
    return int((match[1] or match[2])[:9]) if match else None


def leads_onward(anchor: str) -> bool:
    return len(anchor) < 40 and not is_headline(anchor) and bool(_ONWARD.search(anchor))


def invites(anchor: str) -> bool:
    """As long as a headline, and says nothing of the story: "Clique aqui para ler a matéria"."""
    return bool(_READ_ON.search(anchor) or _INVITATION.match(anchor))


def is_headline(anchor: str) -> bool:
    return len(anchor) >= 24 and len(anchor.split()) >= 5


def is_about_security(text: str) -> bool:
    return bool(_SECURITY.search(text))


def latest_date(url: str) -> date | None:
    """The last day that the date in the address can mean."""
    if not (match := _DATE.search(urlsplit(url).path)):
        return None
    year, month = int(match[1]), int(match[3])
    last = calendar.monthrange(year, month)[1]
    return date(year, month, min(last, int(match[4] or last)))


def serial_numbers(url: str) -> set[int]:
    """The numbers in the address that may be the article's own."""
    undated = _DAY_FIRST_DATE.sub("", _DATE.sub("", target_of(url)))
    whole_values = re.findall(r"(?<=[/=])\d{1,18}(?=[/&?.]|$)", undated)
    in_slugs = [n for n in re.findall(r"(?<![^\W_])\d{4,18}(?![^\W_])", undated) if not 1990 < int(n) < 2100]
    return set(map(int, whole_values + in_slugs))


@lru_cache(maxsize=4096)  # asked at each step of a lead
def shape(url: str) -> str:
    """The address with its particulars taken out: /policia/homem-e-preso-12.html is /policia/slug9.html."""
    parts = urlsplit(url)
    segments = [segment for segment in unquote(parts.path).lower().split("/") if segment]
    shapes = [
        _segment_shape(s, is_last=n == len(segments) and not parts.query) for n, s in enumerate(segments, 1)
    ]
    names = sorted({name for name, _ in parse_qsl(parts.query, keep_blank_values=True)})
    return f"/{'/'.join(shapes)}?{'&'.join(names)}"[:200]


def article_odds(url: str, anchor: str) -> float:
    """From 0 to 1: how likely the link is to lead to an article, on a portal never seen before."""
    if is_never_article(url):
        return 0.0
    words, numbers = _slug_words(url), serial_numbers(url)
    odds = 0.1 + (0.55 if is_headline(anchor) else 0.15 if len(anchor.split()) >= 3 else 0)
    odds += 0.45 if _READ_ON.search(anchor) or _ends_in_code(url) else 0
    odds += 0.45 if words >= 4 else 0.2 if words == 3 else 0
    odds += 0.4 if max(numbers, default=0) >= 1000 else 0.25 if _NAMES_ARTICLE.search(target_of(url)) else 0
    odds += 0.4 if words and latest_date(url) else 0
    return min(odds, 0.95)


def _segment_shape(segment: str, is_last: bool) -> str:
    stem = _FILE_SUFFIX.sub("", segment)
    extension = segment[len(stem) :]
    words = 0 if _CODE.fullmatch(stem) else len(_WORD.findall(stem))
    if words >= 3:
        return ("slug9" if re.search(r"\d{4}", stem) else "slug") + extension
    if re.search(r"\d", stem):
        return ("word9" if words else "9") + extension
    return f"word{extension}" if is_last else segment


def _ends_in_code(url: str) -> bool:
    return bool(_CODE.fullmatch(_FILE_SUFFIX.sub("", urlsplit(url).path.rstrip("/").rpartition("/")[2])))


def _slug_words(url: str) -> int:
    return max(
        len(_WORD.findall(_FILE_SUFFIX.sub("", part)))
        for part in re.split(r"[/?&=]", unquote(target_of(url)))
    )


def target_of(url: str) -> str:
    """The path and the query."""
    parts = urlsplit(url)
    return f"{parts.path}?{parts.query}" if parts.query else parts.path
