"""These open no connection."""

import pytest

from crawler.portal import Portal
from crawler.saving.terms import PortalList, terms_of
from ir.saved import SaveRequest


def site_for(url, scope="page", listed=(), allow_private=False):
    return terms_of(SaveRequest(url=url, scope=scope, collection="c"), PortalList(listed), allow_private).site


@pytest.mark.parametrize(
    ("host", "named"),
    [("10.0.0.5", {"10.0.0.5"}), ("intranet", {"intranet"})]
    + [(host, set()) for host in ("169.254.1.1", "2851995905", "[fe80::1]", "[::ffff:169.254.1.1]")],
)
def test_the_setting_opens_only_the_host_asked_for_and_never_a_link_local_one(host, named):
    assert site_for(f"http://{host}/", allow_private=True).named_hosts == named
    assert not site_for(f"http://{host}/").named_hosts


def test_a_page_may_redirect_elsewhere_unless_its_certificate_goes_unchecked():
    url, elsewhere = "https://a.example/1", "https://b.example/1"
    assert site_for(url).allows(elsewhere)
    assert not site_for(url, listed=[Portal(name="A", url="https://a.example", verify_tls=False)]).allows(
        elsewhere
    )
    assert not site_for(url, "site").allows(elsewhere)
    assert site_for(url, "site").allows("http://www.a.example/2")
