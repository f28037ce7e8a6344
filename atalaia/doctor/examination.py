"""The checks in order. One that needs what has already failed is skipped, and says so."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace

from atalaia.context import UNATTENDED, Context
from atalaia.doctor import engine as standing
from atalaia.doctor import host, services
from atalaia.doctor.browser import INSTALL, check_browser
from atalaia.doctor.configuration import check_config
from atalaia.doctor.findings import Finding, examine, failure_of, skipped
from atalaia.doctor.trial import SEE_ENGINE_LOG, run_trial
from atalaia.engine.node import LocalNode
from ir.engine import connect
from ir.errors import AtalaiaError, InputError

_OWN_THE_FOLDER = "run this as the user who owns the data folder, on a disk with room; or set ATALAIA_DATA"
_MEND_DATABASE = "check the desk's database: the server in desk.database_url, or else its file"
_MEND_CONFIG = "mend it; a running Atalaia keeps the last good file meanwhile"


def examination(environment: Mapping[str, str], send: bool, has_kibana: bool) -> Iterator[Finding]:
    config = list(examine("config", check_config(environment), _MEND_CONFIG))
    yield from config
    yield from examine("clock", host.check_clock(), host.SET_THE_CLOCK)
    try:
        # Like the running services, the rest goes by the last good config.
        context = Context.load({**environment, UNATTENDED: "1", "ATALAIA_LOG_LEVEL": "warning"})
    except InputError as error:
        if (mistake := replace(failure_of(error, _MEND_CONFIG), check="config")) not in config:
            yield mistake
        yield _not_checked("the rest", "the settings")
        return
    except OSError as error:
        yield replace(failure_of(error, _OWN_THE_FOLDER), check="disk")
        yield _not_checked("the rest", "the data folder")
        return
    yield from examine("disk", host.check_disk(context.data_dir), _OWN_THE_FOLDER)
    yield from examine("sqlite", host.check_sqlite(context.data_dir), _OWN_THE_FOLDER)
    yield from _examine_engine(context)
    yield from examine("browser", check_browser(context), INSTALL)
    yield from examine("kibana", services.check_kibana(context, has_kibana), "see Kibana's log")
    yield from examine("channels", services.check_desk(context, send), _MEND_DATABASE)
    yield from examine("backup", services.check_backup(context), _OWN_THE_FOLDER)


def _examine_engine(context: Context) -> Iterator[Finding]:
    """Not through `Context.engine`, which would make, migrate and reopen the indices under examination."""
    options = context.settings.engine
    with ExitStack() as stack:
        try:
            if not options.url:
                options = replace(
                    options, url=stack.enter_context(LocalNode(context.data_dir, options).use())
                )
            engine = stack.enter_context(closing(connect(options, context.settings.index)))
        except (AtalaiaError, OSError) as error:
            version = [replace(failure_of(error, "check the engine's settings and log"), check="engine")]
        else:
            advice = "check engine.url, and that its user has the cluster privilege monitor"
            found = examine("engine", standing.check_version(engine), advice)
            version = [replace(finding, detail=f"{engine.address}: {finding.detail}") for finding in found]
        yield from version
        if version[-1].state == "failed":
            yield _not_checked("nodes, indices, rights, analyzer, trial and crawler", "the engine")
            return
        yield from examine("nodes", standing.check_nodes(engine), SEE_ENGINE_LOG)
        yield from examine("indices", standing.check_indices(engine), SEE_ENGINE_LOG)
        yield from run_trial(context, engine)
        yield from examine("crawler", services.check_crawler(context, engine), "mend what failed above first")


def _not_checked(what: str, needed: str) -> Finding:
    return replace(skipped(f"{what} cannot be checked without {needed}"), check="rest")
