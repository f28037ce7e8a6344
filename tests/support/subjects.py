"""Invented texts on subjects that share few words, for tests of the topic map."""

import random

from tests.support.articles import make_article

SUBJECTS = {
    "enchente": "enchente rio chuva ponte alagamento bairro desabrigados barco correnteza temporal",
    "futebol": "futebol gol time estádio torcida campeonato atacante goleiro rodada técnico",
    "roubo": "roubo agência cofre quadrilha reféns explosivos viatura fuga encapuzados vigilante",
    "safra": "safra soja colheita lavoura produtor cooperativa grãos trator silo exportação",
}
_EVERYWHERE = "cidade informou semana moradores região prefeitura"


def subject_texts(each):
    """(subject, text) pairs, `each` on every subject."""
    rng = random.Random(0)
    return [
        (subject, " ".join([subject, *rng.choices(f"{words} {_EVERYWHERE}".split(), k=25)]))
        for subject, words in SUBJECTS.items()
        for _ in range(each)
    ]


def subject_articles(each):
    return [
        make_article(
            url=f"https://{subject}.example/{number}", title=f"Notícia {number} de {subject}", maintext=text
        )
        for number, (subject, text) in enumerate(subject_texts(each))
    ]


def store(engine, articles, kind="articles"):
    """Straight into the index, without enrichment."""
    lines = [line for a in articles for line in ({"index": {"_id": a.id}}, a.to_document())]
    assert not engine.client.bulk(index=engine.alias(kind), body=lines, refresh=True)["errors"]
    return articles
