"""Stand-ins for Bluesky, Mastodon and Telegram's Bot API, on loopback."""

import itertools
import json
import time
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

from tests.support.portals import Answer

TOKEN = "7001:AAsegredo-do-bot_que_nao_pode_vazar"
_numbers = itertools.count(1000)


def as_json(value, status=200, **headers):
    return Answer(json.dumps(value), status, {"Content-Type": "application/json; charset=utf-8"} | headers)


def stamp(hours_ago=0.0):
    when = datetime.now(UTC) - timedelta(hours=hours_ago)
    return when.isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Service:
    """Takes over a served portal. While `trouble` is set, it is every answer: an Answer, or a function."""

    def __init__(self, server):
        self.server, self.origin, self.trouble = server, server.origin, None
        server.answer = self._answer

    def _answer(self, handler):
        parts = urlsplit(handler.path)
        if parts.path == "/robots.txt":
            return Answer(status=404)
        if self.trouble:
            return self.trouble(handler) if callable(self.trouble) else self.trouble
        query = parse_qs(parts.query)
        return self.answer(parts.path, {name: values[0] for name, values in query.items()}, query)


class Bluesky(Service):
    kind = "bluesky"

    def __init__(self, server):
        super().__init__(server)
        self.items, self.labels = {"bombeiros": []}, []

    def url(self, name="bombeiros"):
        self.items.setdefault(name, [])
        return f"{self.origin}/profile/{name}.example"

    def post(self, text, hours_ago=1.0, parent=None, by="bombeiros", embed=None, **record):
        uri, when = f"at://did:plc:{by}/app.bsky.feed.post/3l{next(_numbers)}", stamp(hours_ago)
        record = {"$type": "app.bsky.feed.post", "text": text, "createdAt": when, "langs": ["pt-BR"]} | record
        if parent:
            link = {"uri": parent["uri"], "cid": parent["cid"]}
            record["reply"] = {"parent": link, "root": parent["record"].get("reply", {}).get("root", link)}
        author = {"did": f"did:plc:{by}", "handle": f"{by}.example", "labels": self.labels}
        cid = "bafyreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku"
        view = {"uri": uri, "cid": cid, "author": author, "record": record, "indexedAt": when}
        view |= {"embed": embed} if embed else {}
        self.items.setdefault(by, []).append({"post": view})
        return view

    def link(self, text, url, title="", **options):
        card = {"uri": url, "title": title, "description": ""}
        return self.post(text, embed={"$type": "app.bsky.embed.external#view", "external": card}, **options)

    def repost(self, view):
        by = {"did": "did:plc:bombeiros", "handle": "bombeiros.example"}
        reason = {"$type": "app.bsky.feed.defs#reasonRepost", "by": by, "indexedAt": stamp()}
        self.items["bombeiros"].append({"post": view, "reason": reason})

    def edit(self, view, text):
        view["record"]["text"] = text

    def delete(self, view):
        self.items = {name: [i for i in items if i["post"] is not view] for name, items in self.items.items()}

    def answer(self, path, one, many):
        if path.endswith("resolveHandle"):
            if (name := one["handle"].removesuffix(".example")) in self.items:
                return as_json({"did": f"did:plc:{name}"})
            return as_json({"error": "InvalidRequest", "message": "Unable to resolve handle"}, 400)
        if path.endswith("getPosts"):
            views = {item["post"]["uri"]: item["post"] for items in self.items.values() for item in items}
            assert len(many["uris"]) <= 25
            return as_json({"posts": [views[uri] for uri in many["uris"] if uri in views]})
        if (items := self.items.get(one["actor"].removeprefix("did:plc:"))) is None:
            return as_json({"error": "InvalidRequest", "message": "Profile not found"}, 400)
        items = sorted(items, key=lambda item: item.get("reason", item["post"])["indexedAt"], reverse=True)
        start = int(one.get("cursor", 0))
        end = start + int(one["limit"])
        return as_json({"feed": items[start:end]} | ({"cursor": str(end)} if end < len(items) else {}))


class Mastodon(Service):
    kind = "mastodon"

    def __init__(self, server):
        super().__init__(server)
        self.statuses, self.accounts = {}, {}
        self.url()

    def url(self, name="bombeiros"):
        url = f"{self.origin}/@{name}"
        self.accounts.setdefault(
            name, {"id": str(next(_numbers)), "acct": name, "url": url, "noindex": False}
        )
        return url

    def post(self, text, hours_ago=1.0, parent=None, by="bombeiros", **fields):
        key = f"{int((time.time() - 3600 * hours_ago) * 1000)}{next(_numbers):06d}"
        status = {
            "id": key,
            "url": f"{self.url(by)}/{key}",
            "account": self.accounts[by],
            "created_at": stamp(hours_ago),
            "in_reply_to_id": parent and parent["id"],
            "in_reply_to_account_id": parent and parent["account"]["id"],
            "visibility": "public",
            "language": "pt",
            "content": f"<p>{text}</p>",
            "spoiler_text": "",
            "media_attachments": [],
            **dict.fromkeys(("edited_at", "reblog", "card")),
        }
        self.statuses[key] = status | fields
        return self.statuses[key]

    def link(self, text, url, title="", **options):
        card = {"url": url, "title": title, "description": ""}
        return self.post(f'{text} <a href="{url}">{url}</a>', card=card, **options)

    def repost(self, status):
        self.post("", 0, reblog=status)

    def edit(self, status, text):
        status.update(content=f"<p>{text}</p>", edited_at=stamp())

    def delete(self, status):
        del self.statuses[status["id"]]

    def answer(self, path, one, many):
        *_, kind, last = path.split("/")
        if last == "statuses":
            own = (s for s in self.statuses.values() if s["account"]["id"] == kind)
            older = [status for status in own if status["id"] < one.get("max_id", "z")]
            found = sorted(older, key=lambda status: status["id"], reverse=True)[: min(40, int(one["limit"]))]
        else:
            found = self.accounts.get(one["acct"]) if last == "lookup" else self.statuses.get(last)
        return as_json({"error": "Record not found"}, 404) if found is None else as_json(found)


class Telegram(Service):
    kind = "telegram"

    def __init__(self, server):
        super().__init__(server)
        self.updates, self.chats, self.membership = [], {}, "member"
        self.numbers = itertools.count(500_000)

    def url(self, name="bombeiros"):
        self.chats.setdefault(
            name, {"id": -1001000000 - len(self.chats), "type": "channel", "username": name}
        )
        return f"{self.origin}/{name}"

    def post(self, text, hours_ago=1.0, parent=None, by="bombeiros", **fields):
        self.url(by)
        date = int(time.time() - 3600 * hours_ago)
        message = {"message_id": next(_numbers), "chat": self.chats[by], "date": date} | fields
        message |= {"text": text} if text else {}
        message |= {"reply_to_message": parent} if parent else {}
        self.updates.append({"update_id": next(self.numbers), "channel_post": message})
        return message

    def edit(self, message, text):
        edited = message | {"text": text, "edit_date": int(time.time())}
        self.updates.append({"update_id": next(self.numbers), "edited_channel_post": edited})

    def answer(self, path, one, many):
        def refusal(status, description):
            return as_json({"ok": False, "error_code": status, "description": description}, status)

        _, bot, method = path.split("/")
        if bot != f"bot{TOKEN}":
            return refusal(401, "Unauthorized")
        if method == "getUpdates":
            self.updates[:] = [u for u in self.updates if u["update_id"] >= int(one.get("offset", 0))]
            return as_json({"ok": True, "result": self.updates[:100]})
        named = (c for c in self.chats.values() if one["chat_id"] in (f"@{c['username']}", str(c["id"])))
        if (chat := next(named, None)) is None:
            return refusal(400, "Bad Request: chat not found")
        member = {"status": self.membership, "user": {"id": 7001, "is_bot": True, "first_name": "Atalaia"}}
        return as_json({"ok": True, "result": chat if method == "getChat" else member})
