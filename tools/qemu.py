"""A small Linux machine under QEMU's software emulation: Debian's kernel, BusyBox and udev, with no fonts or desktop."""

import contextlib
import json
import re
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from xvfb import running

GUEST = Path(__file__).resolve().parent / "guest"
MODULES = "drm drm_kms_helper ttm drm_ttm_helper drm_vram_helper bochs evdev uinput e1000".split()
PATIENCE_SECONDS = 300


def output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def unpack_packages(folder: Path) -> None:
    """Downloads what the guest runs, and installs nothing."""
    kernel = re.findall(r"Depends: (\S+)", output("apt-cache", "depends", "linux-image-amd64"))[0]
    with tempfile.TemporaryDirectory() as downloads:
        output("apt-get", "download", "-qq", kernel, "busybox-static", "udev", cwd=Path(downloads))
        for package in Path(downloads).glob("*.deb"):
            output("dpkg", "-x", package, Path(downloads, "all"))
        shutil.move(Path(downloads, "all"), folder)


def make_initramfs(packages: Path, program: Path, scratch: Path) -> Path:
    root = scratch / "root"

    def add(source: Path, name: str | Path) -> None:
        target = root / str(name).lstrip("/")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)

    busybox, udevadm = (next(packages.glob(f"**/bin/{name}")) for name in ("busybox", "udevadm"))
    output("cc", "-O", "-o", scratch / "touchscreen", GUEST / "touchscreen.c")
    add(GUEST / "init", "init")
    add(busybox, "bin/busybox")
    for name, source in {"netdot": program, "udevadm": udevadm, "touchscreen": scratch / "touchscreen"}.items():
        add(source, f"bin/{name}")
        for library in re.findall(r"(/\S+) \(0x", output("ldd", source)):
            add(Path(library), library)
    (root / "bin/systemd-udevd").symlink_to("udevadm")
    for rules in ("50-udev-default.rules", "60-input-id.rules"):
        add(next(packages.rglob(rules)), f"lib/udev/rules.d/{rules}")
    for module in packages.rglob("*.ko"):
        if module.stem in MODULES:
            add(module, module.relative_to(packages))
    shutil.copytree("/usr/share/libinput", root / "usr/share/libinput")
    output("sh", "-c", 'find . | "$0" cpio -o -H newc >../initramfs', busybox, cwd=root)
    return scratch / "initramfs"


@dataclass
class Machine:
    serial: TextIO
    monitor: TextIO
    scratch: Path

    def answer(self) -> tuple[int, str]:
        lines: list[str] = []
        for line in self.serial:
            if line.startswith("status "):
                return int(line.split()[1]), "".join(lines).strip()
            lines.append(line)
        raise EOFError("the machine stopped: " + "".join(lines))

    def attempt(self, command: str) -> tuple[int, str]:
        print(command, file=self.serial, flush=True)
        return self.answer()

    def run(self, command: str) -> str:
        status, printed = self.attempt(command)
        assert status == 0, f"{command}: {printed}"
        return printed

    def control(self, command: str, **arguments: object) -> None:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.monitor, flush=True)
        reply = next(reply for reply in map(json.loads, self.monitor) if reply.keys() & {"return", "error"})
        assert "return" in reply, reply

    def save_screen(self, path: Path) -> None:
        self.control("screendump", filename=str(path.resolve()), format="png")

    def pixel(self, x: int, y: int) -> bytes:
        """Red, green and blue."""
        self.control("screendump", filename=str(self.scratch / "screen.ppm"))
        _, size, _, pixels = (self.scratch / "screen.ppm").read_bytes().split(b"\n", 3)
        start = 3 * (y * int(size.split()[0]) + x)
        return pixels[start : start + 3]


@contextlib.contextmanager
def boot(packages: Path, initramfs: Path, width: int, height: int, port: int) -> Iterator[Machine]:
    """The guest can reach nothing; its port 1234 is `port` on this machine's loopback."""
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        serial, monitor = (f"tcp:127.0.0.1:{listener.getsockname()[1]},nodelay=on" for listener in listeners)
        command = ["qemu-system-x86_64", "-nodefaults", "-accel", "tcg", "-m", "256", "-display", "none", "-no-reboot"]
        command += ["-kernel", str(next(packages.glob("boot/vmlinuz-*"))), "-initrd", str(initramfs)]
        command += ["-append", "quiet panic=-1 vt.global_cursor_default=0 mitigations=off cryptomgr.notests"]
        command += ["-device", f"bochs-display,xres={width},yres={height}", "-serial", serial, "-qmp", monitor]
        command += ["-nic", f"user,model=e1000,restrict=on,hostfwd=tcp:127.0.0.1:{port}-:1234"]
        stack.enter_context(running(command))

        def accept(listener: socket.socket) -> TextIO:
            listener.settimeout(PATIENCE_SECONDS)
            link = stack.enter_context(listener.accept()[0])
            link.settimeout(PATIENCE_SECONDS)
            return link.makefile("rw")

        machine = Machine(accept(listeners[0]), accept(listeners[1]), scratch)
        machine.control("qmp_capabilities")
        machine.answer()
        yield machine
