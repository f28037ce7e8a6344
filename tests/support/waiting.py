import socket
import time


def wait_until(condition, seconds=60, interval=0.2):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"not true after {seconds} s: {condition.__name__}")
        time.sleep(interval)
    return value


def free_port(host="127.0.0.1"):
    with socket.create_server((host, 0)) as listener:
        return listener.getsockname()[1]
