#!/usr/bin/env python3
"""Classic NetDot with the JSON console, from spec/classic.md and spec/driver.md.

Comments name the clauses. Needs Python 3.10 and nothing else.
"""

import argparse
import contextlib
import json
import os
import queue
import re
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import BinaryIO, NamedTuple, NoReturn

SIZE = 8
PITCH = 50
MOVE_SPACING = 0.05
LONGEST_LINE = 4096


class Dot(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"


Line = tuple[Dot, Dot]


def sides(column: int, row: int) -> list[Line]:
    """The top, bottom, left and right of a box."""
    a, b, c, d = (Dot(column + x, row + y) for y in (0, 1) for x in (0, 1))
    return [(a, b), (c, d), (a, c), (b, d)]


BOXES = [sides(column, row) for row in range(SIZE) for column in range(SIZE)]
LINES = {line for box in BOXES for line in box}


def line_named(text: str) -> Line | None:
    """D7."""
    found = re.fullmatch(r"([a-z])(\d\d?)[- ]?([a-z])(\d\d?)", text.lower())
    if not found:
        return None
    first, second = sorted(Dot(ord(found[i]) - ord("a"), int(found[i + 1]) - 1) for i in (1, 3))
    return (first, second) if (first, second) in LINES else None


def line_at(x: int, y: int) -> Line:
    """C3.2 and C3.3."""
    column, row = (min(max(value // PITCH, 0), SIZE - 1) for value in (x, y))
    left, top = x - column * PITCH, y - row * PITCH
    distances = [top, PITCH - top, left, PITCH - left]
    return sides(column, row)[distances.index(min(distances))]


def point_on(line: Line) -> tuple[int, int]:
    """C3.4."""

    def coordinate(start: int, end: int) -> int:
        if start != end:
            return start * PITCH + PITCH // 2
        return start * PITCH + (-10 if start == SIZE else 10)

    start, end = line
    return coordinate(start.column, end.column), coordinate(start.row, end.row)


class Game:
    def __init__(self) -> None:
        self.moves: list[Line] = []
        self.score = [0, 0]
        self.turn: int | None = 1

    def play(self, player: int, line: Line) -> bool:
        """Section 4. Returns whether the move was legal."""
        if player != self.turn or line in self.moves:
            return False
        self.moves.append(line)
        closed = sum(all(side in self.moves for side in box) for box in BOXES if line in box)
        self.score[player - 1] += closed
        if len(self.moves) == len(LINES):
            self.turn = None
        elif not closed:
            self.turn = 3 - player
        return True

    def winner(self) -> int | None:
        first, second = self.score
        return None if first == second else 1 if first > second else 2


def emit(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, **fields}), flush=True)


def close(reason: str, status: int) -> NoReturn:
    """D9."""
    emit("closed", reason=reason)
    # An ordinary exit would wait for the thread that is blocked on standard input.
    os._exit(status)


class Session:
    """One game. Its methods run one at a time, on the main thread."""

    def __init__(self, name: str, player: int) -> None:
        self.name = name
        self.player = player
        self.game = Game()
        self.peer: socket.socket | None = None
        self.started = False
        self.warned = False
        self.peer_x: int | None = None
        self.next_move_at = 0.0

    def connected(self, peer: socket.socket) -> None:
        self.peer = peer
        self.send(self.name)  # C2.3

    def send(self, line: str) -> None:
        if self.peer:
            # The reading thread reports a lost connection.
            with contextlib.suppress(OSError):
                self.peer.sendall(f"{line}\n".encode())

    def peer_line(self, line: str | None) -> None:
        if line is None:
            close(*(("lost", 1) if self.game.turn else ("peer-quit", 0)))
        elif not self.started:
            self.start(line)
        elif line.startswith("Q"):
            close("peer-quit", 0)
        elif click := re.fullmatch(r"C (-?\d+) (-?\d+)\s*", line):
            self.peer_x = int(click[1])
            self.next_move_at = 0.0
            if self.game.play(3 - self.player, line_at(self.peer_x, int(click[2]))):
                self.show()
        elif re.search(r"\d", line) and not self.warned:  # C6.3
            self.warned = True
            emit("notice", text=f"The other program may not speak NetDot. It sent: {line}")

    def start(self, greeting: str) -> None:
        if greeting.startswith("N ") and not greeting.endswith("  "):  # C2.5
            greeting = greeting[2:]
            self.send(f"N {self.name}")
        self.started = True
        names = [self.name, greeting.strip()]
        players = names if self.player == 1 else names[::-1]
        emit("started", game="dots", size=[SIZE, SIZE], players=players, you=self.player, protocol="classic")
        self.show()

    def command(self, text: str | None) -> None:
        if text is None or text.strip() in ("quit", "close"):
            self.send("Q")
            close("quit", 0)
        line = line_named(text.strip().removeprefix("move "))
        if line is None:
            emit("refused", reason="That is not a line of the board.")
        elif self.started and self.game.play(self.player, line):
            self.send_move(line)
            self.show()
        else:
            emit("refused", reason="That line is drawn, or it is not your turn.")

    def send_move(self, line: Line) -> None:
        x, y = point_on(line)
        time.sleep(max(0.0, self.next_move_at - time.monotonic()))  # C3.7
        self.send(f"C {x + 1 if x == self.peer_x else x} {y}")  # C3.6
        self.next_move_at = time.monotonic() + MOVE_SPACING

    def show(self) -> None:
        game = self.game
        emit("state", moves=[f"{start}{end}" for start, end in game.moves], score=game.score, turn=game.turn)
        if game.turn is None:
            emit("over", score=game.score, winner=game.winner(), reason="finished")


Work = queue.Queue[Callable[[], None]]


def read_lines(stream: BinaryIO, handle: Callable[[str | None], None], work: Work) -> None:
    """Queues each line for `handle`, and then None."""

    def post(line: str | None) -> None:
        work.put(lambda: handle(line))

    with contextlib.suppress(OSError):
        while raw := stream.readline(LONGEST_LINE):
            post(raw.decode(errors="replace").rstrip("\r\n"))
    post(None)


def connect(arguments: argparse.Namespace) -> socket.socket:
    if arguments.role == "join":
        host, _, port = arguments.address.partition(":")
        return socket.create_connection((host, int(port or 1234)))
    with socket.create_server((arguments.bind, arguments.port)) as server:
        emit("listening", port=server.getsockname()[1])
        return server.accept()[0]


def talk(arguments: argparse.Namespace, session: Session, work: Work) -> None:
    try:
        peer = connect(arguments)
    except (OSError, ValueError) as error:
        print(f"Cannot connect: {error}", file=sys.stderr)
        work.put(lambda: close("error", 1))
        return
    peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    work.put(lambda: session.connected(peer))
    read_lines(peer.makefile("rb"), session.peer_line, work)


def main() -> None:
    parser = argparse.ArgumentParser(description="Classic NetDot with the JSON console.")
    parser.add_argument("role", choices=["host", "join"])
    parser.add_argument("address", nargs="?", default="localhost:1234")
    parser.add_argument("--port", type=int, default=1234)
    parser.add_argument("--bind", default="")
    parser.add_argument("--name", default="")
    parser.add_argument("--json", action="store_true", required=True)
    arguments = parser.parse_args()

    player = 1 if arguments.role == "host" else 2
    session = Session(arguments.name.strip() or f"Player {player}", player)  # C2.4
    work: Work = queue.Queue(maxsize=64)
    threading.Thread(target=talk, args=(arguments, session, work), daemon=True).start()
    threading.Thread(target=read_lines, args=(sys.stdin.buffer, session.command, work), daemon=True).start()
    while True:
        work.get()()


if __name__ == "__main__":
    main()
