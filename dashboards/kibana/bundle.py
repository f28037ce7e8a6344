"""The file of saved objects that we ship: how it is generated, and how it is fitted to an installation."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from dashboards.kibana.definitions import boards
from dashboards.kibana.definitions.searches import saved_searches
from dashboards.kibana.definitions.views import data_views, lookup
from dashboards.kibana.objects import Json, from_ndjson, packed, to_ndjson
from dashboards.kibana.stamp import is_stamp, stamp_of
from dashboards.kibana.state_map import state_map
from ir.enrich.municipalities import Municipality, load_municipalities
from ir.enrich.options import EnrichOptions
from ir.enrich.rules import load_rules
from ir.options import IndexOptions

BUNDLE = Path(__file__).with_name("atalaia.ndjson")
_SHIPPED_PREFIX = IndexOptions().prefix


def generate(topics_file: Path) -> str:
    options = EnrichOptions()
    topic_labels = load_rules(topics_file.read_text(encoding="utf-8"), topics_file.name, options).topic_labels
    objects = [
        *data_views(_SHIPPED_PREFIX, topic_labels),
        *saved_searches(topic_labels),
        state_map(f"{_SHIPPED_PREFIX}-articles", load_municipalities(options.state)),
        boards.panorama(),
        boards.stories(),
        boards.collection(),
    ]
    return to_ndjson([*objects, stamp_of(objects).to_tag()])


def load_bundle(
    prefix: str, topic_labels: Mapping[str, str], municipalities: Sequence[Municipality]
) -> list[Json]:
    """The shipped objects, without their stamp, on this installation's indices, topics and state."""
    objects = []
    for saved in from_ndjson(BUNDLE.read_text(encoding="utf-8"), BUNDLE.name):
        if saved["type"] == "index-pattern":
            objects.append(_fitted_view(saved, prefix, topic_labels))
        elif saved["type"] == "visualization":
            objects.append(state_map(f"{prefix}-articles", municipalities))
        elif not is_stamp(saved):
            objects.append(saved)
    return objects


def _fitted_view(view: Json, prefix: str, topic_labels: Mapping[str, str]) -> Json:
    attributes = view["attributes"]
    formats = json.loads(attributes["fieldFormatMap"])
    if "topics" in formats:
        formats["topics"] = lookup(topic_labels)
    alias = prefix + attributes["title"].removeprefix(_SHIPPED_PREFIX)
    return view | {"attributes": attributes | {"title": alias, "fieldFormatMap": packed(formats)}}
