#!/usr/bin/env python3
"""Packs programs that were built on this machine as Debian packages, in the current folder.

Usage: tools/deb.py target/release/netdot target/release/netdot-conformance   (either or both; needs dpkg-dev)
"""

import gzip
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAINTAINER = f"{os.environ.get('DEBFULLNAME', 'The NetDot contributors')} <{os.environ.get('DEBEMAIL', 'netdot@example.invalid')}>"
COMPLETIONS = {
    "bash": "bash-completion/completions/{}",
    "zsh": "zsh/vendor-completions/_{}",
    "fish": "fish/vendor_completions.d/{}.fish",
}


@dataclass
class Package:
    section: str
    description: list[str]
    licences: list[str]
    # Each pattern in the checkout, and the file or folder under /usr/share that it becomes.
    files: dict[str, str]
    # Loaded at run time, so that dpkg-shlibdeps cannot see them.
    loaded: list[str] = field(default_factory=list)
    suggests: list[str] = field(default_factory=list)


PACKAGES = {
    "netdot": Package(
        section="games",
        description=[
            "Dots and Boxes and Othello for two",
            "Play at one screen, against the computer, across a network or through a",
            "lobby server, in a window or a terminal. The server is included.",
        ],
        licences=["LICENSE", "ui/font/OFL.txt"],
        files={
            "ui/icon.svg": "icons/hicolor/scalable/apps/netdot.svg",
            "tools/packaging/netdot.desktop": "applications/netdot.desktop",
            "docs/*.md": "doc/netdot/",
        },
        loaded="libfontconfig1 libwayland-client0 libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 xkb-data".split(),
        suggests=["fonts-noto-cjk"],
    ),
    "netdot-conformance": Package(
        section="devel",
        description=[
            "tests for implementations of the NetDot protocols",
            "Shows whether a program speaks the protocols of NetDot, a game of Dots and",
            "Boxes or Othello, and where it does not. The specifications are included.",
        ],
        licences=["LICENSE"],
        files={
            "conformance/*.md": "doc/netdot-conformance/",
            "conformance/spec/*.md": "doc/netdot-conformance/spec/",
            "conformance/profiles/*.toml": "doc/netdot-conformance/profiles/",
            "conformance/example/*.py": "doc/netdot-conformance/example/",
        },
        suggests=["at-spi2-core", "bubblewrap", "dbus", "default-jdk", "xdotool", "xvfb"],
    ),
}


def output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def put(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


def linked_packages(program: Path, scratch: Path) -> list[str]:
    # It looks for a source package, and for the control folder above the program.
    put(scratch / "debian/control", b"")
    (scratch / "tree/DEBIAN").mkdir()
    return output("dpkg-shlibdeps", "-O", program, cwd=scratch).strip().partition("=")[2].split(", ")


def pack(program: Path, scratch: Path) -> None:
    name, version = output(program, "--version").split()
    package, tree = PACKAGES[name], scratch / "tree"
    share = tree / "usr/share"
    put(tree / "usr/bin" / name, program.read_bytes())
    (tree / "usr/bin" / name).chmod(0o755)
    for pattern, place in package.files.items():
        for source in ROOT.glob(pattern):
            put(share / place / source.name if place.endswith("/") else share / place, source.read_bytes())
    for shell, place in COMPLETIONS.items():
        put(share / place.format(name), output(program, "completions", shell).encode())
    output(program, "manual", scratch / "manual")
    for page in (scratch / "manual").iterdir():
        put(share / f"man/man1/{page.name}.gz", page.read_bytes())
    put(share / "doc" / name / "copyright", b"\n".join((ROOT / licence).read_bytes() for licence in package.licences))
    put(share / "doc" / name / "changelog.gz", (ROOT / "CHANGELOG.md").read_bytes())

    control = {
        "Package": name,
        "Version": version,
        "Architecture": output("dpkg", "--print-architecture").strip(),
        "Maintainer": MAINTAINER,
        "Installed-Size": output("du", "-sk", tree).split()[0],
        "Depends": ", ".join(linked_packages(tree / "usr/bin" / name, scratch) + package.loaded),
        "Suggests": ", ".join(package.suggests),
        "Section": package.section,
        "Priority": "optional",
        "Description": "\n ".join(package.description),
    }
    put(tree / "DEBIAN/control", "".join(f"{key}: {value}\n" for key, value in control.items()).encode())
    print(output("dpkg-deb", "--root-owner-group", "--build", tree, "."), end="")


if __name__ == "__main__":
    os.umask(0o022)
    for argument in sys.argv[1:] or sys.exit(__doc__):
        with tempfile.TemporaryDirectory() as folder:
            pack(Path(argument).resolve(), Path(folder))
