"""A feedless blog with numbered addresses and many videos, built differently for each seed."""

import random
from datetime import UTC, timedelta

from tests.support.portals import Answer

PLAYER = '<figure><iframe src="https://video.test/embed/1" width="640"></iframe></figure>'
_SPELLINGS = ("%d/%m/%Y %H:%M", "Publicado em %d.%m.%Y", "%d/%m/%y", '<time datetime="%Y-%m-%d"></time>')
_PAGERS = {
    "head": ('<link rel="next" href="{}">', ""),
    "icon": ("", '<a rel="next" href="{}"><svg></svg></a>'),
    "words": ("", '<a href="{}">Posts mais antigos</a>'),
}


def build_blog(portal, seed):
    """Returns the recent stories that have a text, and the recent videos."""
    draw = random.Random(seed)
    address = draw.choice(["/archives/{}", "/?p={}", "/post/{}.html"])
    pager = draw.choice(list(_PAGERS))
    paged = draw.choice(["/page/{}", "/?paged={}"] + ["/?antes={}000", "/lista/{}"] * (pager != "words"))
    size, is_marked, has_meta = draw.choice([5, 8, 10]), draw.random() < 0.5, draw.random() < 0.6
    recent = portal.fill(30, old=250)
    in_a_row = range(start := draw.randrange(3, 10), start + draw.choice([0, 16]))
    for place, story in enumerate(portal.stories):
        story.path = address.format(story.number)
        if place in in_a_row or draw.random() < (0.3 if story in recent else 0.8):
            story.paragraphs = []
    neighbour, spelling = draw.choice([None, "Ver"]), draw.choice(_SPELLINGS)
    stories = {story.path: place for place, story in enumerate(portal.stories)}
    pages = {"/": 0} | {paged.format(number + 1): number for number in range(1, len(stories) // size)}

    def link(story, relation=""):
        return f'<a href="{story.path}" rel="{relation}">{(relation and neighbour) or story.title}</a>'

    def post(place):
        story, others = portal.stories[place], random.Random(place).sample(portal.stories[30:], 4)
        local = story.published.astimezone(UTC) - timedelta(hours=3)
        text = "".join(f"<p>{paragraph}</p>" for paragraph in story.paragraphs) or PLAYER
        near = link(portal.stories[max(0, place - 1)], "next") + link(
            portal.stories[(place + 1) % 280], "prev"
        )
        related = "".join(f"<div><h4>{link(other)}</h4></div>" for other in others)
        main = f"<div><h1>{story.title}</h1><span>{local:{spelling}}</span><div>{text}</div></div>"
        meta = f'<meta property="article:published_time" content="{story.published.isoformat()}">'
        page = portal.page(story.title, f"{main}{related}<div>{near}</div>", meta * has_meta)
        return page.replace("<body>", '<body class="single single-post">') if is_marked else page

    def listing(number):
        head, foot = (part.format(paged.format(number + 2)) for part in _PAGERS[pager])
        cards = "".join(f"<h2>{link(story)}</h2>" for story in portal.stories[number * size :][:size])
        return portal.page("Blog", cards + foot, head)

    def answer(handler):
        if handler.path in stories:
            return post(stories[handler.path])
        return listing(pages[handler.path]) if handler.path in pages else Answer(status=404)

    portal.answer = answer
    return [story for story in recent if story.paragraphs], [s for s in recent if not s.paragraphs]
