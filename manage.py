#!/usr/bin/env python3
"""Run Sic Transit from a checkout, making `.venv` first if this Python lacks what it needs.

Standard library only, and no syntax too new for an old Python to reach the version check.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def numbers(version: str) -> "list[int]":
    return [int(part) for part in re.findall(r"\d+", version)[:3]]


def has_dependencies(group: str) -> bool:
    """Whether this Python has every package of the group, within the bounds in pyproject.toml."""
    import tomllib
    from importlib import metadata

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(group, [])
    # The pinned list adds what extras bring along, such as psycopg's pool.
    wanted += re.findall(r"^([\w.-]+)==\S+ \\$", pins(group).read_text("utf-8"), re.MULTILINE)
    for requirement in wanted:
        if ";" in requirement:
            continue
        try:
            have = numbers(metadata.version(re.split(r"[^\w.-]", requirement)[0]))
        except metadata.PackageNotFoundError:
            return False
        for sign, bound in re.findall(r"(>=|<)([\d.]+)", requirement):
            if (have < numbers(bound)) != (sign == "<"):
                return False
    return True


def pins(group: str) -> Path:
    return ROOT / "requirements" / f"{group}.txt"


def is_installed(group: str) -> bool:
    receipt = VENV / pins(group).name
    return PYTHON.exists() and receipt.exists() and receipt.read_bytes() == pins(group).read_bytes()


def wait_for_lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        while True:
            try:
                return msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
            except OSError:  # It gives up after ten seconds.
                continue
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX)


def succeeds(*command: object) -> bool:
    try:
        return subprocess.run([str(part) for part in command], capture_output=True).returncode == 0
    except OSError:
        return False


def find_pip() -> "list[str]":
    """The command that installs into `.venv`, which is made or mended here."""
    own = [str(PYTHON), "-m", "pip"]
    if succeeds(*own, "--version"):
        return own
    if succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        return own
    # Debian leaves ensurepip out of its Python, but the system's pip can fill a bare environment.
    outer = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    if succeeds(sys.executable, "-m", "venv", "--without-pip", VENV) and succeeds(*outer, "--version"):
        return outer
    sys.exit("This Python cannot make an environment. On Debian or Ubuntu: sudo apt install python3-venv")


def install(group: str) -> None:
    with open(ROOT / ".venv.lock", "a") as lock:
        say("Setting up in .venv. This happens once, and needs the internet...")
        wait_for_lock(lock.fileno())
        if is_installed(group):
            return
        command = [*find_pip(), "install", "--require-hashes", "--disable-pip-version-check"]
        command += ["--no-input", "--progress-bar", "off", "-r", str(pins(group))]
        log = VENV / "install.log"
        pip = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        with pip, log.open("wb") as record:
            for line in pip.stdout or ():
                record.write(line)
                if line.startswith(b"Collecting "):
                    say("  fetching " + line.split()[1].decode("ascii", "replace"))
                elif line.startswith(b"Installing collected"):
                    say("  installing")
        if pip.returncode:
            sys.exit(f"Packages could not be installed. Check the connection and try again; see {log}")
        for done in {"base", group}:
            (VENV / pins(done).name).write_bytes(pins(done).read_bytes())


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Sic Transit needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")
    group = "test" if sys.argv[1:2] in (["test"], ["bench"]) else "base"
    inside = Path(sys.prefix).resolve() == VENV.resolve()
    if inside or not has_dependencies(group):
        try:
            if not is_installed(group):
                install(group)
        except OSError as error:
            sys.exit(f"Cannot set up {VENV} ({error.strerror}). Move the checkout to a folder of your own.")
        if not inside:
            return hand_over([str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]])

    from sictransit.cli import main as run

    return run()


def hand_over(command: "list[str]") -> int:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no true exec. Ctrl-C reaches the child too, so wait for it to finish.
    import signal

    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
