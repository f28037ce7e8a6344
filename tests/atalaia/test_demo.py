from datetime import UTC, datetime

from atalaia.demo.news import PORTALS
from atalaia.demo.site import Site
from ir.article import Article
from tests.support.demo_portals import wrong_incidents
from tests.support.incidents import incidents, write


def test_each_event_of_the_demo_is_one_incident_and_right(writer):
    now = datetime(2026, 3, 10, 15, tzinfo=UTC)
    reports = {
        f"https://portal{number}.example{report.path}": report
        for number, name in enumerate(PORTALS)
        for report in Site(name, now).reports(now)
    }
    articles = [
        Article(
            url=url,
            title=report.title,
            maintext="\n".join(report.paragraphs),
            date_publish=report.published,
            date_precision="minute",
            date_download=now,
        )
        for url, report in reports.items()
    ]
    write(writer, *articles, batch=40)  # as a first sweep brings them: by portal, and newest first
    assert sum(report.event.endswith("b") for report in reports.values()) > 5
    assert wrong_incidents(reports, incidents(writer.engine).values()) == []
