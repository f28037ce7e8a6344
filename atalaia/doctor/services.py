"""What runs around the engine: the crawler, Kibana, the desk's channels and backups."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from atalaia.archive.last_backup import last_backup
from atalaia.commands.kibana import our_objects
from atalaia.context import Context
from atalaia.desk import open_desk
from atalaia.doctor.findings import Finding, failed, ok, skipped, warning
from atalaia.running.report import gather_report
from dashboards.desk.startup import DATABASE_FILE
from dashboards.kibana.client import connect
from dashboards.kibana.importer import survey
from dashboards.kibana.options import KibanaOptions
from ir.engine import Engine
from ir.outage import outage_problems

_OLDEST_BACKUP = timedelta(days=7)


def check_crawler(context: Context, engine: Engine) -> Iterator[Finding]:
    report = gather_report(engine, context.data_dir, context.portals(), context.rules().version)
    findings = [
        failed(problem, "check this host's connection, DNS and proxy")
        for problem in outage_problems(report.portals)
    ]
    seen_at = max((h.checked_at for h in report.portals if h.status != "unknown" or h.cause), default=None)
    if report.portals and not (
        seen_at and datetime.now(UTC) - seen_at < context.settings.alerts.crawler_stopped_after
    ):
        detail = f"no crawler has reported since {_shown(seen_at)}" if seen_at else "no crawler has reported"
        findings.append(warning(f"{detail}; articles waiting: {report.pending:,}", "start 'atalaia up'"))
    counted = (
        (sum(h.status == "failing" for h in report.portals), "failing portals", "status"),
        (report.quarantined, "articles that the engine rejected", "quarantine list"),
        (report.engine.articles_with_older_rules, "articles with older rules", "reindex"),
    )
    findings += [warning(f"{what}: {n:,}", f"run 'atalaia {command}'") for n, what, command in counted if n]
    yield from findings or [ok("no portal is failing, and no article was rejected")]


def check_kibana(context: Context, is_expected: bool) -> Iterator[Finding]:
    if not is_expected and context.settings.kibana == KibanaOptions():
        yield skipped("none is named in the settings", "if you have one, add --kibana")
        return
    with connect(context.settings.kibana) as kibana:
        kibana.wait_until_available(0, print)
        found = survey(kibana, our_objects(context))
    mend = "run 'atalaia kibana import'"
    if found.is_current:
        yield ok(f"{kibana.address} holds the current dashboards")
    elif not found.installed:
        yield failed(f"{kibana.address} has none of our dashboards", mend)
    elif found.installed.format > found.shipped.format:
        yield failed("its dashboards come from a newer Atalaia", "upgrade Atalaia")
    elif found.missing:
        yield failed(f"missing: {', '.join(found.missing)}", mend)
    else:
        yield warning("its dashboards are from another release, topic list or index.prefix", mend)


def check_desk(context: Context, send: bool) -> Iterator[Finding]:
    if not (context.settings.desk.database_url or (context.data_dir / "desk" / DATABASE_FILE).exists()):
        yield skipped("the desk has never run on this data folder")
        return
    open_desk(context)
    from atalaia.doctor.channels import check_channels

    yield from check_channels(send)


def check_backup(context: Context) -> Iterator[Finding]:
    mend = "run 'atalaia backup DIR', and keep DIR on another disk"
    if (last := last_backup(context.data_dir)) is None:
        yield warning("none is on record", mend)
        return
    age = datetime.now(UTC) - last.created
    detail = f"the last was made {_shown(last.created)}, into {last.folder}; days since: {max(0, age.days)}"
    yield warning(detail, mend) if age > _OLDEST_BACKUP else ok(detail)


def _shown(instant: datetime) -> str:
    return f"{instant.astimezone():%Y-%m-%d %H:%M}"
