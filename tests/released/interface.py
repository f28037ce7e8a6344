"""What programs use from outside Python, one item a line. As a script, it describes the code on the path."""

import os
import re
from dataclasses import fields
from enum import EnumType
from pathlib import Path

import typer
from django.conf import settings
from django.urls import URLResolver, get_resolver

from atalaia.cli import app
from atalaia.config.settings import SECTIONS
from crawler.portal import Portal
from dashboards.desk import startup
from dashboards.desk.runtime import Runtime
from ir.mappings import PROPERTIES

_MOST_ARGUMENTS = 3


def interface():
    if not settings.configured:
        startup.configure(Runtime(data_dir=Path(os.devnull)), secret_key="no desk is opened")
    return {
        *_commands(typer.main.get_command(app), "command atalaia"),
        *(f"setting {name}.{field.name}" for name, kind in SECTIONS.items() for field in fields(kind)),
        *(f"portal key {field.name}" for field in fields(Portal)),
        *(f"index {kind} field {name}" for kind, properties in PROPERTIES.items() for name in properties),
        *_routes(get_resolver(), "route /"),
        *_api(),
    }


def _commands(command, call):
    """Every number of arguments that it takes, with the options it insists on; then each option."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each.param_type_name == "option"]
    most = _MOST_ARGUMENTS if any(each.nargs < 0 for each in arguments) else len(arguments)
    required = "".join(f" {each.opts[0]}=VALUE" for each in options if each.required)
    for count in range(sum(each.required for each in arguments), most + 1):
        yield call + " ARGUMENT" * count + required
    for option in options:
        kind = option.type_descriptor.annotation
        choices = [each.value for each in kind] if isinstance(kind, EnumType) else ["VALUE"]
        values = [""] if option.is_flag else [f" {choice}" for choice in choices]
        for flag in (*option.opts, *option.secondary_opts):
            yield from (f"{call} {flag}{value}" for value in values)
            if option.multiple:
                yield f"{call} {flag} repeated"
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from _commands(command.get_command(None, name), f"{call} {name}")


def _routes(resolver, prefix):
    for entry in resolver.url_patterns:
        path = prefix + re.sub(r"<[^>]*>", "*", str(entry.pattern))
        yield from _routes(entry, path) if isinstance(entry, URLResolver) else [path]


def _api():
    from dashboards.desk.api.root import api

    schema = api.get_openapi_schema()

    def names(part, within=()):
        """The dotted name of every field of a body."""
        if (reference := part.get("$ref")) and reference not in within:
            model = schema["components"]["schemas"][reference.rpartition("/")[2]]
            yield from names(model, (*within, reference))
        for name, inner in part.get("properties", {}).items():
            yield name
            yield from (f"{name}.{deeper}" for deeper in names(inner, within))
        contents = [content["schema"] for content in part.get("content", {}).values()]
        for inner in (*contents, *part.get("anyOf", ()), *part.get("allOf", ()), part.get("items")):
            yield from names(inner, within) if inner else ()

    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            call = f"api {method.upper()} {re.sub(r'{[^}]*}', '*', path)}"
            query = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
            yield call + "".join(f" needs {each['name']}" for each in query if each["required"])
            yield from (f"{call} takes {each['name']}" for each in query)
            yield from (f"{call} takes {name}" for name in names(operation.get("requestBody", {})))
            for reply in operation["responses"].values():
                yield from (f"{call} gives {name}" for name in names(reply))


if __name__ == "__main__":
    print("\n".join(sorted(interface())))
