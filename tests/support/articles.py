import itertools
from datetime import UTC, datetime

from ir.article import Article

_numbers = itertools.count(1)


def make_article(**fields):
    number = next(_numbers)
    defaults = {
        "url": f"https://gazeta.example/noticia/{number}",
        "title": f"Feira de artesanato chega à edição {number}",
        "maintext": "A feira reúne expositores na praça central. A entrada é gratuita.",
        "date_download": datetime.now(UTC).replace(microsecond=0),
    }
    if fields.get("date_publish"):
        defaults |= {"date_precision": "minute", "date_source": "meta"}
    return Article(**defaults | fields)
