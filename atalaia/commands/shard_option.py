"""`--shard`, for the commands that crawl or schedule crawling."""

from __future__ import annotations

from typing import Annotated

import typer

WHOLE_LIST = "1/1"
ShardOption = Annotated[str, typer.Option(metavar="I/N", help="Crawl only share I of N of the portal list.")]
