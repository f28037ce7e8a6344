"""A worker process: runs the calls that arrive on standard input, and ends with its parent."""

from __future__ import annotations

import ctypes
import logging
import math
import os
import pickle
import signal
import struct
import sys

HEADER = struct.Struct("!I")
_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 5


def frame(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(data)) + data


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends us
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # A library that prints must not garble the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    logging.disable()
    calls = sys.stdin.buffer
    while len(header := calls.read(HEADER.size)) == HEADER.size:
        function, arguments, seconds = pickle.loads(calls.read(*HEADER.unpack(header)))
        # The parent kills a worker that hangs. The alarm does it when the parent is no longer there.
        signal.alarm(math.ceil(seconds) + _GRACE_SECONDS)
        try:
            answer = frame((True, function(*arguments)))
        except Exception as error:
            answer = frame((False, repr(error)[:300]))
        signal.alarm(0)
        answers.write(answer)
        answers.flush()


if __name__ == "__main__":
    main()
