#!/usr/bin/env python3
"""Compares the window with GNOME Reversi in one run: launch to window, idle memory, and CPU while waiting for a move.

Usage: dbus-run-session tools/measure_window.py target/release/netdot   (Linux, with Xvfb, xdotool and iagno)
"""

import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from xvfb import display, running, window_of

LAUNCHES = 9
SETTLING_SECONDS = 2
WAITING_SECONDS = 20


@dataclass
class Launch:
    milliseconds: float
    resident_mib: float


def launch(command: list[str], home: str) -> Launch:
    started = time.monotonic()
    with running(command, NETDOT_HOME=home, GSETTINGS_BACKEND="memory") as process:
        window_of(process)
        elapsed = time.monotonic() - started
        time.sleep(SETTLING_SECONDS)
        resident_kib = Path(f"/proc/{process.pid}/status").read_text().partition("VmRSS:")[2].split()[0]
        return Launch(elapsed * 1000, int(resident_kib) / 1024)


def cpu_seconds(pid: int) -> float:
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def cpu_while_waiting(netdot: str, home: str) -> float:
    """The share of a core that a client's window uses while the host thinks."""
    with running([netdot, "host", "--json", "--port", "0", "--bind", "127.0.0.1"], NETDOT_HOME=home) as host:
        assert host.stdout
        port = host.stdout.readline().partition('"port":')[2].partition(",")[0]
        with running([netdot, "join", f"127.0.0.1:{port}"], NETDOT_HOME=home) as client:
            assert '"started"' in host.stdout.readline()
            time.sleep(SETTLING_SECONDS)
            before = cpu_seconds(client.pid)
            time.sleep(WAITING_SECONDS)
            return (cpu_seconds(client.pid) - before) / WAITING_SECONDS


def main(netdot: str) -> None:
    with display(), tempfile.TemporaryDirectory() as home:
        pairs = [(launch([netdot], home), launch(["/usr/games/iagno"], home)) for _ in range(LAUNCHES)]
        for field in ("milliseconds", "resident_mib"):
            ours, theirs = (statistics.median(getattr(one, field) for one in side) for side in zip(*pairs, strict=True))
            print(f"{field}: netdot {ours:.1f}, iagno {theirs:.1f}, ratio {ours / theirs:.2f}")
        print(f"waiting for a move: {cpu_while_waiting(netdot, home):.4%} of a core")


if __name__ == "__main__":
    main(sys.argv[1])
