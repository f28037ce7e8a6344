"""The story or the article that a person names."""

from __future__ import annotations

from ir.article import Article
from ir.engine import Engine
from ir.errors import InputError
from ir.incidents.story import REPORT_FIELDS, Story, load_stories
from ir.urls import article_id, clean_url, is_web_url


class UnknownError(InputError):
    """Nothing stored has that id or address."""


def find_article(engine: Engine, name: str) -> Article:
    """By address or id, and without its text."""
    name = name.strip()
    either = [{"term": {"id": name}}]
    if is_web_url(name):  # an article keeps its id when its address changes
        either = [{"term": {"id": article_id(name)}}, {"term": {"url": clean_url(name)}}]
    if found := next(engine.every("articles", {"bool": {"should": either}}, REPORT_FIELDS), None):
        return Article.from_document(found)
    raise UnknownError(f"no incident or article is stored as {name!r}")


def find_story(engine: Engine, name: str, by_article: bool = False) -> Story:
    """By any id that it has had, else by the address or id of one of its reports."""
    name = name.strip()
    if not by_article and (story := load_stories(engine, [name]).get(name)):
        return story
    article = find_article(engine, name)
    story_id = article.story_id or article.id
    return load_stories(engine, [story_id]).get(story_id) or Story(story_id, {article.id: article})
