import pytest

from crawler.portal import Portal
from crawler.shard import Shard
from ir.errors import InputError


def owner(url, count):
    (number,) = (n for n in range(1, count + 1) if Shard(n, count).holds(Portal(name="p", url=url)))
    return number


def test_hosts_are_shared_evenly_and_an_added_shard_only_takes():
    urls = [f"https://portal{number}.test/" for number in range(300)]
    of_three, of_four = ([owner(url, count) for url in urls] for count in (3, 4))
    assert all(70 < of_three.count(number) < 130 for number in (1, 2, 3))
    assert all(after in (before, 4) for before, after in zip(of_three, of_four, strict=True))


def test_editions_of_one_host_stay_together():
    assert owner("https://rede.test/pr/", 50) == owner("http://www.rede.test/sc/", 50)


@pytest.mark.parametrize("text", ["0/2", "3/2", "2", "a/b", "1/0", "1/9999", ""])
def test_a_bad_shard_is_explained(text):
    with pytest.raises(InputError, match="such as 2/3"):
        Shard.parse(text)
