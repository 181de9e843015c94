#!/usr/bin/env python3
"""Cross-builds the server and console for 64-bit ARM, and plays it under qemu-user against a native build.

Usage: tools/arm64.py NATIVE_NETDOT

Needs Rust's aarch64-unknown-linux-gnu target, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user-static.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from events import next_event
from xvfb import running

ROOT = Path(__file__).resolve().parent.parent
TARGET = "aarch64-unknown-linux-gnu"
BOT = ["--bot", "3", "--seed", "1", "--think", "100"]
LOOPBACK = ["--bind", "127.0.0.1", "--port", "0"]


def build() -> Path:
    linker = {"CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc"}
    command = ["cargo", "build", "--locked", "--release", "--no-default-features", "--target", TARGET]
    subprocess.run(command, cwd=ROOT, env=os.environ | linker, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / TARGET / "release/netdot"


@contextlib.contextmanager
def start(*command: str) -> Iterator[subprocess.Popen[str]]:
    with tempfile.TemporaryDirectory() as home, running([*command, "--json"], NETDOT_HOME=home) as process:
        yield process


def address_of(listener: subprocess.Popen[str]) -> str:
    return f"127.0.0.1:{next_event(listener, 'listening')['port']}"


def type_into(process: subprocess.Popen[str], line: str) -> None:
    print(line, file=process.stdin, flush=True)


def compare(title: str, *players: subprocess.Popen[str]) -> None:
    first, second = (next_event(player, "over") for player in players)
    assert first == second and first["reason"] == "finished", (first, second)
    print("{}: both say {}-{}".format(title, *first["score"]), flush=True)


def main(native: str) -> None:
    arm = ["qemu-aarch64-static", "-L", "/usr/aarch64-linux-gnu", str(build())]
    with start(*arm, "host", "--size", "5x5", *LOOPBACK, *BOT) as host, start(native, "join", address_of(host), *BOT) as guest:
        compare("Dots, hosted on ARM", host, guest)
    with start(*arm, "serve", *LOOPBACK) as server:
        address = address_of(server)
        with start(native, "lobby", address, *BOT) as first, start(*arm, "lobby", address, *BOT) as second:
            type_into(first, "create othello")
            type_into(second, f"join {next_event(first, 'created')['id']}")
            compare("Othello, at a lobby on ARM", first, second)


if __name__ == "__main__":
    main(sys.argv[1])
