import logging
from contextlib import closing

from atalaia.logs import _LogFile


def test_two_commands_that_share_a_file_both_follow_its_rotation(tmp_path):
    path = tmp_path / "up.log"
    first, second = (_LogFile(path, maxBytes=100, backupCount=2) for _ in range(2))
    with closing(first), closing(second):
        for handler, message in [(second, "early"), (first, "x" * 95), (second, "z")]:
            handler.handle(logging.makeLogRecord({"msg": message}))
    assert path.read_text().split() == ["x" * 95, "z"]
    assert path.with_name("up.log.1").read_text() == "early\n"
