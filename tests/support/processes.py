from contextlib import suppress

import psutil


def child(parent, command):
    """The process in which `up` runs that command, if there is one now."""
    for process in psutil.Process(parent.pid).children():
        with suppress(psutil.Error):
            if command in process.cmdline():
                return process
    return None


def are_gone(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return not any(map(is_alive, processes))
