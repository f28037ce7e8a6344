import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.fetch.heads import mended
from tests.crawler.fetch.test_fetcher import fetch

pytestmark = pytest.mark.usefixtures("names")


def answering(lines):
    def answer(handler):
        head = f"HTTP/1.1 200 OK\r\nContent-Length: 8\r\n{lines}\r\nConnection: close\r\n\r\n"
        raw = head.encode() + b"a\r\n\r\nsim"
        for part in (raw[:25], raw[25:]):
            handler.wfile.write(part)
            time.sleep(0.02)

    return answer


@pytest.mark.parametrize(
    "lines",
    [
        "content-length:8 ",
        "Policy: default-src 'self';\r\nframe-src 'self' https://video.example;",
        "X-Powered-By : PHP",
        "X-Long: one\r\n two",
        "HTTP/1.1 200 OK",
    ],
)
def test_a_repeated_or_broken_header_line_loses_no_page(portal, lines):
    portal.routes["/"] = answering(lines)
    assert fetch(portal.url) == [b"a\r\n\r\nsim"]


def test_two_different_lengths_are_refused(portal, monkeypatch):
    monkeypatch.setattr("crawler.fetch.fetcher._RETRY_PAUSES", ())
    portal.routes["/"] = answering("Content-Length: 2")
    assert fetch(portal.url) == ["connection"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([b"a", b":", b" ", b"\r", b"\n", b"\x00", b"\xe9"])).map(b"".join))
def test_a_mended_head_has_only_fields_and_one_end(lines):
    head = mended(b"HTTP/1.1 200 OK\r\n" + lines)
    assert head.index(b"\r\n\r\n") == len(head) - 4
    assert all(b": " in line for line in head.split(b"\r\n")[1:-2])
