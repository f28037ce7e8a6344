"""A portal that Vue draws in the browser: every address gives one empty page, and the news comes as JSON."""

import json
from pathlib import Path

from tests.support.portals import Answer
from tests.support.system import require

_SHELL = """<!doctype html><html lang="pt-BR"><head><meta charset="utf-8"><title>Folha do Vale</title>
<link rel="stylesheet" href="/app.css">
<script src="/vue.js" defer></script><script src="/app.js" defer></script>
</head><body><noscript>Ative o JavaScript.</noscript><div id="app"></div></body></html>"""

_APP = """
const Teasers = {
  props: ["stories"],
  template: `<section><h3 v-for="story in stories"><img :src="story.path + '.jpg'">
    <a :href="story.path">{{ story.title }}</a></h3></section>`,
};
const Story = {
  props: ["story"],
  template: `<article><h1>{{ story.title }}</h1><time :datetime="story.published"></time>
    <p v-for="paragraph in story.paragraphs">{{ paragraph }}</p></article>`,
};
new Vue({
  el: "#app",
  components: { Teasers, Story },
  data: { loaded: null },
  template: `<main><p v-if="!loaded">Carregando…</p>
    <Teasers v-else-if="loaded.stories" :stories="loaded.stories"/>
    <Story v-else :story="loaded"/></main>`,
  async created() {
    this.loaded = await (await fetch("/api" + location.pathname)).json();
    document.title = (this.loaded.title ?? "Notícias") + " | Folha do Vale";
  },
});
"""


def script(text):
    return Answer(text, headers={"Content-Type": "text/javascript; charset=utf-8"})


def as_json(value):
    return Answer(json.dumps(value), headers={"Content-Type": "application/json"})


def teasers(portal):
    return as_json({"stories": [{"title": story.title, "path": story.path} for story in portal.stories]})


def draw_with_vue(portal, stories_too=True):
    """Of the stories published so far. Without `stories_too`, their pages are plain."""
    vue = Path(require("/usr/share/javascript/vue/vue.min.js", "libjs-vue")).read_bytes()
    portal.routes |= {"/": _SHELL, "/vue.js": script(vue), "/app.js": script(_APP)}
    portal.routes["/api/"] = lambda _: teasers(portal)
    for story in portal.stories if stories_too else ():
        portal.routes[story.path] = _SHELL
        portal.routes[f"/api{story.path}"] = lambda _, story=story: as_json(
            {"title": story.title, "published": story.published.isoformat(), "paragraphs": story.paragraphs}
        )
