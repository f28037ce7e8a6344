"""A hand-edited YAML file as nodes that know their line, with its usual slips explained."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

import yaml
from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from atalaia.config.text import ConfigError

_TRUTH = {
    **dict.fromkeys(("true", "yes", "on", "1", "sim", "verdadeiro"), True),
    **dict.fromkeys(("false", "no", "off", "0", "não", "nao", "falso"), False),
}
_MAX_DEPTH = 20
_BACKSLASH = "inside double quotes a backslash is special; use single quotes"
# What a line looks like, and the mend, for the slips that make YAML give up.
_SLIPS = (
    (r"\s*([–—−‐•*]|-- )", "this line starts with a word processor's dash or a bullet; type a plain '-'"),
    (r"\s*```", "this line was copied along with the text; remove it, and the one that closes it"),
    (r"\s*(//|;)", "a comment starts with '#'"),
    (r"(?i)\s*(- +)?(name|url|city|enabled)( *[=;]| +[^\s:])", "put a colon and a space after the key"),
    (r"\s*-[^\s-]", "put a space after the dash"),
    (r"\s*(- +)?(?!https?:)[A-Za-z_]+:[^\s\d]", "put a space after the colon"),
    (r"""\s*(- +)?\w+: +"[^"]*$|\s*(- +)?\w+: +'[^']*$""", "a quote is opened and never closed"),
    (r"""\s*(- +)?\w+: +"[^"]*\\""", _BACKSLASH),
    (r"""\s*(- +)?\w+: +(?!["'])([^#]*: |[*&@`%!]|\[[^]]*$)""", "put this value between single quotes"),
    (r"""\s*(- +)?\w+: +(\[[^]]*\]|"[^"]*") *[^\s#]""", "put this whole value between single quotes"),
    (r"""\s*(- +)?\w+: +'[^']*'[^\s']""", "this value has an apostrophe; put it between double quotes"),
)
# Keys as an admin who thinks in Portuguese writes them.
_MEANT = {
    **dict.fromkeys(("endereço", "endereco", "site", "link"), "url"),
    "cidade": "city",
    "ativo": "enabled",
    "fuso": "timezone",
    "senha": "password",
}


@dataclass(frozen=True)
class YamlSource:
    name: str

    def parse(self, text: str) -> Node | None:
        lines = [line.rstrip() for line in text.split("\n")]
        for number, line in enumerate(lines, 1):
            if line.lstrip().startswith("#"):
                lines[number - 1] = ""
            elif "\t" in line.partition(" #")[0]:
                raise ConfigError(self.name, number, "this line has a tab; replace it with spaces")
        text = "\n".join(lines)
        try:
            self._refuse_surprises(text)
            root: Node | None = yaml.compose(text, Loader=yaml.BaseLoader)
        except yaml.reader.ReaderError as error:
            line_number = text.count("\n", 0, error.position) + 1
            message = "this line has a control character; save the file as plain text"
            raise ConfigError(self.name, line_number, message) from error
        except yaml.MarkedYAMLError as error:
            raise self._explain(error, lines) from error
        except (OverflowError, ValueError) as error:  # an escape such as "\U99999999"
            number = next((n for n, line in enumerate(lines, 1) if "\\U" in line), 1)
            raise ConfigError(self.name, number, _BACKSLASH) from error
        return None if root is None or is_empty(root) else root

    def error(self, node: Node, message: str) -> ConfigError:
        return ConfigError(self.name, node.start_mark.line + 1, message)

    def mapping(self, node: Node, known: Collection[str], on_repeat: str = "remove one") -> dict[str, Node]:
        """The keys that have a value, in lower case."""
        if not isinstance(node, MappingNode):
            raise self.error(node, f"expected lines like '{next(iter(known))}: ...' here")
        values: dict[str, Node] = {}
        for key_node, value in node.value:
            written = self.text(key_node)
            key = re.sub(r"[ -]", "_", written.lower())
            if key not in known:
                raise self.error(key_node, f"unknown key {written!r}; {_mend_key(key, known)}")
            if key in values:
                raise self.error(key_node, f"the key '{key}' is repeated; {on_repeat}")
            values[key] = value
        return {key: value for key, value in values.items() if not is_empty(value)}

    def text(self, node: Node) -> str:
        if not isinstance(node, ScalarNode):
            raise self.error(node, "expected one value here; if it is one, put it between single quotes")
        value: str = node.value.strip()
        if node.style is None and node.end_mark.line > node.start_mark.line:
            message = "this line runs on from the one above; is its dash missing, or its indentation off?"
            raise ConfigError(self.name, node.start_mark.line + 2, message)
        if node.style in ("'", '"') and re.search(r"\n *(- |\w+: )", _as_written(node)):
            raise self.error(node, "a quote is opened and not closed on this line")
        if re.search(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", value):
            raise self.error(node, _BACKSLASH)
        return value[1:-1].strip() if value[:1] + value[-1:] in ("“”", "‘’") else value

    def items(self, node: Node) -> list[Node]:
        """A list's items, or a lone value as a list of one."""
        nodes = node.value if isinstance(node, SequenceNode) else [node]
        return [item for item in nodes if not is_empty(item)]

    def flag(self, node: Node) -> bool:
        try:
            return parse_flag(self.text(node))
        except ValueError as error:
            raise self.error(node, str(error)) from error

    def _refuse_surprises(self, text: str) -> None:
        depth = 0
        for event in yaml.parse(text, Loader=yaml.BaseLoader):
            line = event.start_mark.line + 1 if event.start_mark else 1
            # YAML takes a first word that starts with ! or & for a mark of its own, and drops it.
            if isinstance(event, yaml.ScalarEvent) and (
                event.tag or (event.anchor and f"*{event.anchor}" not in text)
            ):
                raise ConfigError(self.name, line, "put this value between single quotes")
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise ConfigError(self.name, line, f"nested over {_MAX_DEPTH} levels")

    def _explain(self, error: yaml.MarkedYAMLError, lines: list[str]) -> ConfigError:
        mark = error.problem_mark or error.context_mark
        index = min(mark.line if mark else 0, len(lines) - 1)
        # These faults begin at the context mark and are noticed only further down.
        if error.context_mark and re.search("simple key|quoted scalar|flow", error.context or ""):
            index = error.context_mark.line
        previous = next((i for i in range(index - 1, -1, -1) if lines[i]), index)
        for suspect in (index, previous):
            for pattern, mend in _SLIPS:
                if re.match(pattern, lines[suspect]):
                    return ConfigError(self.name, suspect + 1, mend)
        if lines[index].lstrip().startswith("-"):
            mend = "line this dash up with the other dashes of its list"
        else:
            mend = "start a new item with a dash ('- '), or line this up with the keys above it"
        return ConfigError(self.name, index + 1, f"this line does not fit with those above it; {mend}")


def _mend_key(key: str, known: Collection[str]) -> str:
    if key in ("http", "https"):
        return "remove the space after the colon"
    if close := get_close_matches(_MEANT.get(key, key), known, n=1, cutoff=0.6):
        return f"did you mean '{close[0]}'?"
    return f"check its indentation and its dash; the keys here are: {', '.join(known)}"


def _as_written(node: Node) -> str:
    return (node.start_mark.buffer or "")[node.start_mark.pointer : node.end_mark.pointer]


def is_lost_to_comment(node: Node) -> bool:
    """Whether an empty value is followed by `#word`, as when a CSS id is written without quotes."""
    mark = node.end_mark
    return is_empty(node) and bool(re.compile(r" +#[^\s#]").match(mark.buffer or "", mark.pointer))


def is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and is_blank(node.value)


def is_blank(text: str) -> bool:
    return text.strip().lower() in ("", "~", "null", "“”", "‘’")


def parse_flag(text: str) -> bool:
    if text.lower() not in _TRUTH:
        raise ValueError(f"{text!r} is neither true nor false")
    return _TRUTH[text.lower()]
