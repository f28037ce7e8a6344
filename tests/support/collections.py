"""An analyst who works on collections through the desk's pages and API."""

import re

from ir.save_queue import SaveQueue
from tests.support.subjects import store


class Collector:
    def __init__(self, desk, user):
        self.engine, self.client = desk.engine, desk.client(user)
        self.api = desk.visitor(headers={"Authorization": f"Bearer {desk.token(user)}"})

    def call(self, method, path="", **body):
        return getattr(self.api, method)(f"/api/collections{path}", body or None, "application/json")

    def create(self, name="Fronteira", articles=()):
        pk = self.call("post", name=name).json()["id"]
        if articles:
            self.call("post", f"/{pk}/pages", ids=[article.id for article in articles])
        return pk

    def overview(self):
        return {each["name"]: each for each in self.api.get("/api/collections").json()}

    def ask(self, pk, url, **options):
        return self.call("post", f"/{pk}/requests", url=url, **options).json()

    def requests(self, pk):
        return self.api.get(f"/api/collections/{pk}/requests").json()

    def receive(self, pk, pages, **options):
        """Asks for the pages' site, and leaves in the engine what the crawler would."""
        asked = self.ask(pk, f"https://{pages[0].source_domain}/", scope="site", **options)
        store(self.engine, pages, "saved")
        SaveQueue(self.engine).update(asked["id"], status="done", page_ids=[page.id for page in pages])
        return asked["id"]

    def read(self, path, **query):
        return self.client.get(f"/colecoes/{path}", query).text

    def post(self, path, **fields):
        return self.client.post(f"/colecoes/{path}", fields, follow=True)

    def listed(self, pk, **query):
        """The ids on the first page of a collection."""
        return set(re.findall(r'class="headline"><a href="[^"]*/(\w+)/"', self.read(f"{pk}/", **query)))


def ids(articles):
    return {article.id for article in articles}


def saved_ids(engine):
    return {hit["_id"] for hit in engine.scan("saved", source=False)}
