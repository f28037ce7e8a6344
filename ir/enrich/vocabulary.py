"""Reads topics.yaml. Every complaint names the line."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import yaml

from ir.enrich.terms import Choice, Term, parse_choice, parse_term
from ir.errors import InputError

FORMAT = 1
MAX_FILE_CHARS = 500_000
MAX_DEPTH = 8
WEIGHTS = {"strong": 3.0, "medium": 1.5, "weak": 0.5}

_SLUG = re.compile(r"[a-z][a-z0-9_]{0,49}")
_SECTIONS = ("format", "lists", "topics", "security", "not_security", "ignore")
_NULL = "tag:yaml.org,2002:null"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

Role = Literal["topic", "security", "not_security", "ignore"]


@dataclass(frozen=True, slots=True)
class Topic:
    label: str
    is_security: bool = True


@dataclass(frozen=True, slots=True)
class Cue:
    """What finding a term means. An `ignore` cue with a topic hides words from that topic alone."""

    term: Term
    role: Role
    topic: str | None = None
    weight: float = 0.0


@dataclass(frozen=True, slots=True)
class Vocabulary:
    topics: dict[str, Topic]
    cues: tuple[Cue, ...]


class _Fault(Exception):
    def __init__(self, where: yaml.Node | yaml.Event, message: str) -> None:
        super().__init__(message)
        self.line = where.start_mark.line + 1 if where.start_mark else 1


def parse_vocabulary(text: str, source_name: str) -> Vocabulary:
    if len(text) > MAX_FILE_CHARS:
        raise InputError(f"{source_name}: the file is too large; the limit is {MAX_FILE_CHARS:,} characters")
    try:
        _check_shape(text)
        root = yaml.compose(text, _Loader)
        if root is None:
            raise InputError(f"{source_name}:1: the file is empty; it needs a 'topics' section")
        return _read(root)
    except _Fault as fault:
        raise InputError(f"{source_name}:{fault.line}: {fault}") from None
    except yaml.MarkedYAMLError as error:
        raise InputError(f"{source_name}:{_explain(error, text)}") from None
    except (yaml.YAMLError, UnicodeError):
        odd = re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text)
        line = text.count("\n", 0, odd.start() if odd else 0) + 1
        raise InputError(f"{source_name}:{line}: there is a control character here; remove it") from None


def _explain(error: yaml.MarkedYAMLError, text: str) -> str:
    # An unclosed bracket, quote or key is noticed lines later; the admin must look where it opened.
    is_unclosed = any(kind in (error.context or "") for kind in ("flow", "quoted", "simple key"))
    mark = error.context_mark if is_unclosed else error.problem_mark
    number = mark.line if mark else 0
    line = "".join(text.split("\n")[number : number + 1])
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return f"{number + 1}: indent with spaces, not tabs"
    return f"{number + 1}: not valid YAML: {error.problem} {error.context or ''}".rstrip()


def _check_shape(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise _Fault(event, f"nested more than {MAX_DEPTH} levels deep")
        if isinstance(event, yaml.AliasEvent):
            raise _Fault(event, "a term cannot start with '*'; to reuse words, name them under 'lists'")


def _read(root: yaml.Node) -> Vocabulary:
    sections = _mapping(root, _SECTIONS)
    if "format" in sections and (stated := _text(sections["format"])) != str(FORMAT):
        raise _Fault(sections["format"], f"this Atalaia reads format {FORMAT}, not '{stated}'; upgrade it")
    if "topics" not in sections:
        raise _Fault(root, "the 'topics' section is missing")
    lists: dict[str, Choice] = {}
    for name, node in _mapping(sections.get("lists")).items():
        choices = [_choice(item, lists) for item in _items(node)]
        lists[name] = frozenset().union(*choices)

    topics: dict[str, Topic] = {}
    cues: list[Cue] = []
    for slug, node in _mapping(sections["topics"]).items():
        fields = _mapping(node, ("label", "security", "ignore", *WEIGHTS))
        if "label" not in fields or not _text(fields["label"]):
            raise _Fault(node, f"topic '{slug}' needs a 'label', the name that analysts see")
        if not (found := _weighted(fields, "topic", slug, lists)):
            raise _Fault(node, f"topic '{slug}' needs terms under 'strong', 'medium' or 'weak'")
        topics[slug] = Topic(_text(fields["label"]), "security" not in fields or _flag(fields["security"]))
        cues += found + [Cue(_term(item, lists), "ignore", slug) for item in _items(fields.get("ignore"))]
    cues += _weighted(_mapping(sections.get("security"), WEIGHTS), "security", None, lists)
    cues += _weighted(_mapping(sections.get("not_security"), WEIGHTS), "not_security", None, lists)
    cues += [Cue(_term(item, lists), "ignore") for item in _items(sections.get("ignore"))]
    return Vocabulary(topics, tuple(dict.fromkeys(cues)))


def _weighted(
    fields: dict[str, yaml.Node], role: Role, topic: str | None, lists: dict[str, Choice]
) -> list[Cue]:
    return [
        Cue(_term(item, lists), role, topic, weight)
        for strength, weight in WEIGHTS.items()
        for item in _items(fields.get(strength))
    ]


def _mapping(node: yaml.Node | None, keys: Collection[str] | None = None) -> dict[str, yaml.Node]:
    """With no `keys`, any slug may be one."""
    if node is None or node.tag == _NULL:
        return {}
    if not isinstance(node, yaml.MappingNode):
        raise _Fault(node, f"expected 'name: value' lines{' for ' + ', '.join(keys) if keys else ''}")
    values: dict[str, yaml.Node] = {}
    for key_node, value in node.value:
        key = _text(key_node)
        if key in values:
            raise _Fault(key_node, f"'{key}' appears twice")
        if keys is None and not _SLUG.fullmatch(key):
            raise _Fault(key_node, f"'{key}' is not a slug: use up to 50 of a-z, 0-9 and _, a letter first")
        if keys is not None and key not in keys:
            close = difflib.get_close_matches(key, list(keys), n=1)
            hint = f"did you mean '{close[0]}'?" if close else f"expected one of {', '.join(keys)}"
            raise _Fault(key_node, f"unknown key '{key}'; {hint}")
        values[key] = value
    return values


def _items(node: yaml.Node | None) -> list[yaml.Node]:
    if node is None or node.tag == _NULL:
        return []
    return list(node.value) if isinstance(node, yaml.SequenceNode) else [node]


def _text(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise _Fault(node, "expected plain text here; check for a stray ':' or '['")
    return str(node.value).strip()


def _flag(node: yaml.Node) -> bool:
    value = yaml.SafeLoader.bool_values.get(_text(node).lower())
    if value is None:
        raise _Fault(node, "expected true or false")
    return bool(value)


def _term(node: yaml.Node, lists: dict[str, Choice]) -> Term:
    try:
        return parse_term(_text(node), lists)
    except ValueError as error:
        raise _Fault(node, f"in '{_text(node)[:60]}': {error}") from None


def _choice(node: yaml.Node, lists: dict[str, Choice]) -> Choice:
    if len(_term(node, lists)) > 1:
        raise _Fault(node, f"'{_text(node)[:60]}' counts as several words; a list holds single words")
    return parse_choice([word.strip() for word in _text(node).split("|")], lists)
