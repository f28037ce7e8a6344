import json
import os
from typing import Annotated

import typer

from atalaia.config.folder import default_config_dir, find_config_dir
from atalaia.config.localities import parse_localities
from atalaia.config.portals import load_portals, refuse_left_out
from atalaia.config.regions import parse_regions
from atalaia.config.settings import load_settings
from atalaia.config.text import read_text
from atalaia.console import console
from ir.analysis.synonyms import parse_synonyms
from ir.enrich.rules import load_rules
from ir.errors import InputError


def check(
    as_json: Annotated[bool, typer.Option("--json", help="Print the enabled portals as JSON.")] = False,
) -> None:
    """Validate the config without the network or the engine. A mistake is named by file and line."""
    folder = find_config_dir(os.environ)
    if not (folder / "portals.yaml").exists():
        raise InputError(f"there is no portals.yaml in {folder}; make one with: atalaia init {folder}")
    listed = load_portals(folder / "portals.yaml")
    refuse_left_out(read_text(folder / "portals.yaml"), str(folder / "portals.yaml"))
    settings = load_settings(folder, os.environ)
    if (topics := folder / "topics.yaml").exists():
        load_rules(read_text(topics), str(topics), settings.enrich)
    if (synonyms := folder / "synonyms.txt").exists():
        parse_synonyms(read_text(synonyms), str(synonyms))
    state, regions, table = settings.enrich.state, folder / "regions.yaml", folder / "localities.csv"
    regions = regions if regions.exists() else default_config_dir() / regions.name
    counts = {"Regions": len(parse_regions(read_text(regions), str(regions), state).regions)}
    if table.exists():
        counts["Localities"] = len(parse_localities(read_text(table), str(table), state))

    enabled = [portal for portal in listed if portal.enabled]
    for portal in enabled:
        try:
            if portal.secret:
                portal.secret.read()
        except InputError as error:  # only a warning: the crawler may run in another environment
            console.print(f"warning: {portal.name} cannot be read: {error}")
    if as_json:
        print(json.dumps({"portals": [{"name": p.name, "url": p.url} for p in enabled]}, ensure_ascii=False))
    else:
        console.print(f"The config in {folder} is valid.")
        print(f"Portals: {len(enabled)} enabled, {len(listed) - len(enabled)} disabled")
        console.print("; ".join(f"{what}: {count}" for what, count in counts.items()))
