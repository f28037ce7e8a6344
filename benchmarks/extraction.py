"""CPU time per page of Atalaia's extractor, news-please and trafilatura, on the same pages in one run.

Usage: python benchmarks/extraction.py CORPUS [--rounds N] [--predictions FILE] [--sites all|working|held-out]
       python benchmarks/extraction.py --scaling

CORPUS holds `labels.jsonl` (`id`, `url` and `site` on each line) and `pages/<id>.html.gz`.
"""

import argparse
import gzip
import hashlib
import json
import logging
import time
import warnings
from datetime import UTC, datetime
from pathlib import Path

from crawler.extract import hints
from crawler.extract.decoding import decode
from crawler.extract.fallback import rescue
from crawler.extract.page import extract
from crawler.extract.records import PageContext

PARAGRAPH = (
    "<p>A equipe encontrou o veículo abandonado em uma estrada rural e avisou o proprietário, caso {n}.</p>"
)
SHAPES = {
    "paragraphs": PARAGRAPH,
    "links": '<li><a href="/noticia/{n}">Equipe encontra veículo abandonado na estrada {n}</a></li>',
    "cards": '<div class="c{n}"><h2>Equipe encontra veículo abandonado {n}</h2>' + PARAGRAPH + "</div>",
    "one paragraph": "a equipe encontrou o veículo {n} em 05/12/2025, ",
}


def is_held_out(site):
    """A third of the sites, which the rules were not written against."""
    return int.from_bytes(hashlib.sha256(site.encode()).digest()) % 3 == 0


def atalaia(body, url):
    context = PageContext(url=url, fetched_at=datetime.now(UTC))
    return rescue(body, context, extract(body, context))


def extractors():
    import trafilatura
    from newsplease import NewsPlease

    return {
        "atalaia": atalaia,
        "news-please": lambda body, url: NewsPlease.from_html(decode(body), url=url, fetch_images=False),
        "trafilatura": lambda body, url: trafilatura.bare_extraction(body, url=url, with_metadata=True),
    }


def cpu_seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def compare(pages, rounds):
    contenders = extractors()
    for function in contenders.values():  # imports and compiled patterns are not a page's cost
        function(pages[0][1], pages[0][0]["url"])
    totals = dict.fromkeys(contenders, 0.0)
    for _ in range(rounds):
        hints.forget_names()  # each round meets every site for the first time
        for label, body in pages:
            for name, function in contenders.items():
                totals[name] += cpu_seconds(function, body, label["url"])
    for name, seconds in totals.items():
        ms = 1000 * seconds / rounds / len(pages)
        print(f"{name:<12} {ms:7.1f} ms a page  {seconds / totals['atalaia']:5.1f} x")


def write_predictions(pages, path):
    with path.open("w", encoding="utf-8") as file:
        for label, body in pages:
            found = atalaia(body, label["url"])
            row = {name: getattr(found, name) for name in ("is_article", "title", "maintext", "authors")}
            published = found.date_publish and found.date_publish.isoformat()
            print(json.dumps({"id": label["id"], "date_publish": published, **row}), file=file)


def scaling():
    for name, unit in SHAPES.items():
        cells = []
        for megabytes in (1, 3, 9):
            count = megabytes * 1_000_000 // len(unit.format(n=99999).encode())
            page = "<h1>Veículo furtado é encontrado</h1>" + "".join(unit.format(n=n) for n in range(count))
            start = time.process_time()
            found = extract(
                page.encode(), PageContext(url="https://a.example/n", fetched_at=datetime.now(UTC))
            )
            cells.append(f"{megabytes} MB {time.process_time() - start:5.2f} s ({found.reason or 'article'})")
        print(f"{name:<14}", "  ".join(cells))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, nargs="?")
    parser.add_argument("--rounds", type=int, default=1, help="0 skips the timing")
    parser.add_argument("--sites", choices=("all", "working", "held-out"), default="all")
    parser.add_argument("--predictions", type=Path, help="write Atalaia's answers here, for scoring")
    parser.add_argument("--labels", type=Path, help="write the chosen sites' labels here, for scoring")
    parser.add_argument("--scaling", action="store_true", help="time generated pages of 1, 3 and 9 MB")
    arguments = parser.parse_args()
    if arguments.scaling:
        return scaling()
    if arguments.corpus is None:
        parser.error("give a corpus, or --scaling")
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    labels = map(json.loads, (arguments.corpus / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    pages = [
        (label, gzip.decompress((arguments.corpus / "pages" / f"{label['id']}.html.gz").read_bytes()))
        for label in labels
        if arguments.sites in ("all", "held-out" if is_held_out(label["site"]) else "working")
    ]
    print(f"{len(pages)} pages")
    if arguments.predictions:
        write_predictions(pages, arguments.predictions)
    if arguments.labels:
        arguments.labels.write_text("".join(json.dumps(label) + "\n" for label, _ in pages), encoding="utf-8")
    return compare(pages, arguments.rounds) if arguments.rounds else None


if __name__ == "__main__":
    main()
