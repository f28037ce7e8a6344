"""The file of saved objects that we ship: how it is generated, and how it is fitted to an installation."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from dashboards.geography.drawing import of_group
from dashboards.kibana.definitions import boards
from dashboards.kibana.definitions.searches import saved_searches
from dashboards.kibana.definitions.views import DESK_URL, INCIDENTS, NEWS, data_views
from dashboards.kibana.objects import Json, from_ndjson, object_id, to_ndjson
from dashboards.kibana.stamp import stamp_of
from dashboards.kibana.state_map import incident_map, state_map
from ir.enrich.municipalities import Municipality, load_municipalities
from ir.enrich.options import EnrichOptions
from ir.enrich.rules import load_rules
from ir.options import IndexOptions
from ir.regions import NO_REGIONS, Regions

BUNDLE = Path(__file__).with_name("atalaia.ndjson")


def generate(topics_file: Path) -> str:
    options = EnrichOptions()
    topic_labels = load_rules(topics_file.read_text(encoding="utf-8"), topics_file.name, options).topic_labels
    objects = [
        *_fitted(
            IndexOptions().prefix, topic_labels, load_municipalities(options.state), NO_REGIONS, DESK_URL
        ),
        *saved_searches(topic_labels),
        boards.panorama(),
        boards.stories(),
        boards.collection(),
    ]
    return to_ndjson([*objects, stamp_of(objects).to_tag()])


def load_bundle(
    prefix: str,
    topic_labels: Mapping[str, str],
    municipalities: Sequence[Municipality],
    regions: Regions = NO_REGIONS,
    desk_url: str = DESK_URL,
) -> list[Json]:
    """The shipped objects, without their stamp, on this installation's indices, topics, state and desk."""
    shipped = from_ndjson(BUNDLE.read_text(encoding="utf-8"), BUNDLE.name)
    fixed = [saved for saved in shipped if saved["type"] in ("dashboard", "search")]
    return [*fixed, *_fitted(prefix, topic_labels, municipalities, regions, desk_url)]


def _fitted(
    prefix: str,
    topic_labels: Mapping[str, str],
    towns: Sequence[Municipality],
    regions: Regions,
    desk_url: str,
) -> list[Json]:
    views = data_views(prefix, topic_labels, towns, regions, desk_url)
    fields = {view["id"]: json.loads(view["attributes"]["runtimeFieldMap"]) for view in views}
    return [
        *views,
        state_map(f"{prefix}-articles", towns, of_group(regions), fields[object_id(NEWS)]),
        incident_map(f"{prefix}-incidents", towns, of_group(regions), fields[object_id(INCIDENTS)]),
    ]
