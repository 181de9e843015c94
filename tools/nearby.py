#!/usr/bin/env python3
"""Checks nearby games between two network namespaces, which reach nothing but each other.

Usage: tools/nearby.py NETDOT   (as root, with iproute2, tcpdump, Xvfb, xdotool and ImageMagick)
"""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from events import next_event
from xvfb import display, running, wait_for, window_of, xdotool

# Where things are in a window of the default size, on the client's first screen.
FIND_NEARBY = (760, 330)
FIRST_JOIN = (875, 370)
CONNECT = (760, 544)
HOST_IP = "10.77.0.1"


@dataclass
class Namespace:
    name: str

    def command(self, *words: str) -> list[str]:
        return ["ip", "netns", "exec", self.name, *words]

    def run(self, line: str) -> str:
        return subprocess.run(self.command(*line.split()), check=True, stdout=subprocess.PIPE, text=True).stdout

    @contextlib.contextmanager
    def netdot(self, *arguments: str) -> Iterator[subprocess.Popen[str]]:
        with tempfile.TemporaryDirectory() as home:
            Path(home, "settings.toml").write_text(f'way = "client"\nhost = "{HOST_IP}"\nscheme = "light"\n')
            with running(self.command(sys.argv[1], *arguments), NETDOT_HOME=home) as process:
                yield process

    def uses_mdns(self) -> bool:
        return ":5353" in self.run("ss -Huan")


@contextlib.contextmanager
def two_machines() -> Iterator[tuple[Namespace, Namespace]]:
    host, guest = (Namespace(f"netdot-{role}-{os.getpid()}") for role in ("host", "guest"))
    with contextlib.ExitStack() as stack:
        for machine in (host, guest):
            subprocess.run(["ip", "netns", "add", machine.name], check=True)
            stack.callback(subprocess.run, ["ip", "netns", "delete", machine.name])
        host.run(f"ip link add wire type veth peer name wire netns {guest.name}")
        for machine, ip in ((host, HOST_IP), (guest, "10.77.0.2")):
            for line in (f"ip address add {ip}/24 dev wire", "ip link set wire up", "ip link set lo up"):
                machine.run(line)
        wait_for("the link", lambda: all("state UP" in machine.run("ip link show wire") for machine in (host, guest)))
        yield host, guest


@contextlib.contextmanager
def capture(machine: Namespace) -> Iterator[list[str]]:
    """Fills the list with the UDP and IGMP packets on the wire. A game is TCP, and the kernel's own chatter ICMPv6."""
    packets: list[str] = []
    command = machine.command("tcpdump", "-i", "wire", "-nl", "--immediate-mode", "udp or igmp")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as tcpdump:
        try:
            assert tcpdump.stderr and any("listening on" in line for line in tcpdump.stderr)
            yield packets
        finally:
            tcpdump.terminate()
            packets += tcpdump.communicate()[0].strip().splitlines()


@dataclass
class Window:
    id: str

    def click(self, point: tuple[int, int]) -> None:
        xdotool("mousemove", "--window", self.id, *point, "click", 1)

    def lists_a_game(self) -> bool:
        """Whether the first entry's white Join button is there."""
        command = ["import", "-silent", "-window", self.id, "-crop", "1x1+{}+{}".format(*FIRST_JOIN), "-depth", "8", "rgb:-"]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout == b"\xff\xff\xff"

    def find(self) -> None:
        assert not self.lists_a_game()
        self.click(FIND_NEARBY)
        wait_for("an entry", self.lists_a_game, 0.2)


@contextlib.contextmanager
def window_on(machine: Namespace) -> Iterator[Window]:
    with machine.netdot() as process:
        yield Window(window_of(process))


def nothing_is_multicast_unasked(host: Namespace, guest: Namespace) -> None:
    with capture(host) as packets, host.netdot("serve", "--json") as lobby, host.netdot("host", "--json") as game:
        next_event(lobby, "listening")
        next_event(game, "listening")
        with window_on(guest) as window, guest.netdot("lobby", HOST_IP, "--json") as visitor:
            next_event(visitor, "connected")
            window.click(CONNECT)
            next_event(game, "started")
            assert not host.uses_mdns() and not guest.uses_mdns()
    assert not packets, packets


def a_game_is_found_and_joined_with_one_click(host: Namespace, guest: Namespace) -> None:
    with capture(host) as packets, host.netdot("host", "--json", "--announce", "--port", "0") as game:
        next_event(game, "listening")
        with window_on(guest) as window:
            window.find()
            window.click(FIRST_JOIN)
            next_event(game, "started")
            wait_for("both to leave mDNS", lambda: not host.uses_mdns() and not guest.uses_mdns())
    assert any("_netdot._tcp" in packet for packet in packets), "the capture is deaf"


def a_later_game_appears_and_goes_when_its_seat_is_taken(host: Namespace, guest: Namespace) -> None:
    with window_on(guest) as window:
        window.click(FIND_NEARBY)
        wait_for("the search", guest.uses_mdns)
        with host.netdot("host", "--json", "--announce", "--game", "othello", "--name", "李雷" * 40):
            wait_for("an entry", window.lists_a_game, 0.2)
            with guest.netdot("join", HOST_IP, "--json") as rival:
                next_event(rival, "started")
                wait_for("the entry to go", lambda: not window.lists_a_game(), 0.2)


def a_lobby_is_found_and_joined_and_goes_when_it_stops(host: Namespace, guest: Namespace) -> None:
    with host.netdot("serve", "--json", "--announce", "--port", "0") as lobby:
        port = next_event(lobby, "listening")["port"]
        with window_on(guest) as window:
            window.find()
            window.click(FIRST_JOIN)
            wait_for("a visitor", lambda: f":{port} " in host.run("ss -Htn state established"))
        with window_on(guest) as window:
            window.find()
            lobby.terminate()
            wait_for("the entry to go", lambda: not window.lists_a_game(), 0.2)


def main() -> None:
    with display(), two_machines() as machines:
        for check in (
            nothing_is_multicast_unasked,
            a_game_is_found_and_joined_with_one_click,
            a_later_game_appears_and_goes_when_its_seat_is_taken,
            a_lobby_is_found_and_joined_and_goes_when_it_stops,
        ):
            check(*machines)
            print("ok:", check.__name__.replace("_", " "), flush=True)


if __name__ == "__main__":
    main()
