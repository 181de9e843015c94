#!/usr/bin/env python3
"""Plays a whole game between two real windows, by clicks alone, and checks that they saved the same game.

Usage: tools/two_windows.py NETDOT
"""

import random
import socket
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from xvfb import display, running, wait_for, window_of, xdotool

# Where things are in a window of the default size.
CLIENT_RADIO = (790, 84)
MAIN_BUTTON = (760, 544)
FIRST_DOT = (56, 58)
PITCH = 63


@dataclass
class Player:
    window: str
    home: Path

    def click(self, x: float, y: float) -> None:
        xdotool("mousemove", "--window", self.window, int(x), int(y), "click", 1)

    def has_turn(self) -> bool:
        return xdotool("getwindowname", self.window).startswith("Your turn")

    def record(self) -> str:
        return "".join(path.read_text() for path in self.home.glob("games/*.netdot")).partition("Player 1")[2]


def lines() -> list[tuple[str, float, float]]:
    """Each line's name, and its middle in boxes."""

    def dot(column: int, row: int) -> str:
        return f"{'abcdefghi'[column]}{row + 1}"

    across = [(dot(a, b) + dot(a + 1, b), a + 0.5, float(b)) for a in range(8) for b in range(9)]
    return across + [(dot(b, a) + dot(b, a + 1), float(b), a + 0.5) for a in range(8) for b in range(9)]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def play(players: list[Player]) -> None:
    rng = random.Random(1)
    for name, x, y in rng.sample(lines(), 144):

        def click_until_both_have_it() -> bool:
            # A title can lag behind the game. A click that comes too early or twice is refused, and harms nothing.
            if not any(name in player.record() for player in players):
                for mover in filter(Player.has_turn, players):
                    mover.click(FIRST_DOT[0] + x * PITCH + rng.randint(-9, 9), FIRST_DOT[1] + y * PITCH + rng.randint(-9, 9))
            return all(name in player.record() for player in players)

        wait_for(name, click_until_both_have_it, 0.1)


def main(netdot: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port: int = placeholder.getsockname()[1]
    with display(), tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        for home in (first, second):
            Path(home, "settings.toml").write_text(f"port = {port}\nanimations = false\n")
        with running([netdot], NETDOT_HOME=first) as one, running([netdot], NETDOT_HOME=second) as two:
            server, client = Player(window_of(one), Path(first)), Player(window_of(two), Path(second))
            xdotool("windowmove", "--sync", client.window, 950, 0)
            server.click(*MAIN_BUTTON)
            wait_for("the server to listen", lambda: is_listening(port))
            client.click(*CLIENT_RADIO)
            client.click(*MAIN_BUTTON)
            play([server, client])
            record = server.record()
            assert record == client.record() and ", finished," in record, record + client.record()
            print("two windows agree:", next(line for line in record.splitlines() if line.startswith("Result")))


if __name__ == "__main__":
    main(sys.argv[1])
