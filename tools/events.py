"""Reads the events of a `netdot --json`."""

import json
import signal
import subprocess
from typing import Any

Event = dict[str, Any]
PATIENCE_SECONDS = 120


def next_event(process: subprocess.Popen[str], *kinds: str) -> Event:
    """Skips the events of other kinds."""

    def give_up(*_: object) -> None:
        raise TimeoutError(f"gave up waiting for {kinds}")

    assert process.stdout
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(PATIENCE_SECONDS)
    found: Event | None = next((event for event in map(json.loads, process.stdout) if event["event"] in kinds), None)
    signal.alarm(0)
    assert found, f"{process.args!r} ended before {kinds}"
    return found
