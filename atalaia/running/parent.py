"""Keeps a child of `up` from outliving it, even when `up` is killed."""

import os
import signal
import threading
import time

PARENT_VARIABLE = "ATALAIA_SUPERVISOR_PID"


def stop_with_parent() -> None:
    def follow(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os.kill(os.getpid(), signal.SIGTERM)

    if parent := os.environ.pop(PARENT_VARIABLE, None):
        threading.Thread(target=follow, args=(int(parent),), daemon=True).start()
