"""Documents shaped as news-please writes them."""


def news_please_document(number=0, **fields):
    downloaded = fields.get("date_download", "2026-12-06 11:00:00")
    return {
        "authors": [],
        "date_download": downloaded,
        "date_modify": downloaded,
        "date_publish": "2026-12-05 14:30:00",
        "description": None,
        "filename": f"{number}.html",
        "image_url": "None",
        "language": "pt",
        "localpath": f"data/{number}.html",
        "title": f"Feira de artesanato chega à edição {number}",
        "title_page": "Gazeta",
        "title_rss": "NULL",
        "source_domain": "gazeta.example",
        "maintext": "A feira reúne expositores na praça central.",
        "url": f"https://gazeta.example/noticia/{number}",
    } | fields
