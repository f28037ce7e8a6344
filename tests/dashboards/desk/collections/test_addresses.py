import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboards.desk.collections.addresses import read_address
from dashboards.desk.collections.errors import CollectionError
from ir.urls import article_id, is_web_url


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("gazeta.example", "https://gazeta.example/"),
        ("gazeta.example:8080/a", "https://gazeta.example:8080/a"),
        ("//gazeta.example/a", "https://gazeta.example/a"),
        ("\ufeff <HTTP://Gazeta.Example/A#topo>\u00a0\r\n", "http://gazeta.example/A"),
        ("https://ana:senha@gazeta.example/?p=1&fbclid=x", "https://gazeta.example/?p=1"),
        ("maringá.example/polícia civil", "https://xn--maring-uta.example/pol%C3%ADcia%20civil"),
        ("http://[2001:db8::1]:81/a", "http://[2001:db8::1]:81/a"),
    ],
)
def test_an_address_is_read_as_people_paste_it(typed, url):
    assert read_address(typed) == url


@pytest.mark.parametrize(
    "typed",
    [
        *("", "duas palavras", "javascript:alert(1)", "file:///tmp/a", "mailto:a@b.example", "http://"),
        *("http://a.example:99999/", "http://[a/", "a.example/\nb.example", "a.example/" + "x" * 3000),
    ],
)
def test_what_is_not_one_web_address_is_refused(typed):
    with pytest.raises(CollectionError):
        read_address(typed)


@given(st.lists(st.text(max_size=4) | st.sampled_from(["http://", "a.example", *"/:@[]?#%.\\"]), max_size=8))
def test_anything_is_either_refused_or_a_web_address(pieces):
    try:
        url = read_address("".join(pieces))
    except CollectionError:
        return
    assert is_web_url(url)
    assert url.isascii()
    assert article_id(url)
