"""Whether what a file says is already in force in the engine."""

from __future__ import annotations

from contextlib import suppress

from dashboards.desk.administration.contract import File, Refusal
from dashboards.desk.administration.sections import administration
from dashboards.desk.availability import is_engine_up, reach_engine
from dashboards.desk.runtime import current
from ir.analysis.synonyms import are_synonyms_applied
from ir.engine import ENGINE_ERRORS
from ir.errors import InputError


def behind(file: File) -> int | None:
    """How many stored records do not follow the file yet; for the synonyms, 1 or 0. None when unknown."""
    if file == "portals" or not is_engine_up():
        return None
    with suppress(*ENGINE_ERRORS, Refusal, InputError):
        engine, files = reach_engine(), administration()
        if file == "synonyms":
            rules = [entry.key for entry in files.entries(file, files.text(file))]
            return int(not are_synonyms_applied(engine, rules))
        if file == "regions":
            alias, stamp = engine.alias("incidents"), {"regions_version": current().regions().version}
        else:
            alias, stamp = engine.alias("articles"), {"rules_version": files.rules_version()}
        return int(engine.client.count(index=alias, query={"bool": {"must_not": {"term": stamp}}})["count"])
    return None
