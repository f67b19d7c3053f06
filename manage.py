#!/usr/bin/env python3
"""Run Sic Transit from a checkout, making `.venv` first if this Python lacks what it needs.

Standard library only, and no syntax too new for an old Python to reach the version check.
"""

import errno
import os
import re
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# A compiled package that is quick to load. It loads only in the kind of Python that it was installed for.
CANARY = "httptools"
# The Python that a virtual environment was made from, or else this one.
BASE_PYTHON = getattr(sys, "_base_executable", sys.executable)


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


def still_works() -> bool:
    """The Python that `.venv` leans on may have been upgraded or removed since."""
    return find_spec(CANARY) is not None if is_inside() else succeeds(PYTHON, "-c", f"import {CANARY}")


def is_inside() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def is_our_kind() -> bool:
    """Whether `.venv` was made by a Python of this version, for this processor."""
    kind = (sys.version_info[:2], sysconfig.get_platform())
    check = f"import sys, sysconfig; sys.exit((sys.version_info[:2], sysconfig.get_platform()) != {kind})"
    return succeeds(PYTHON, "-c", check)


def wrong_python(platform: str, largest_size: int) -> str:
    """Why the PostgreSQL driver has no build for this Python, if it has none."""
    if platform == "win-arm64":
        return (
            "This Python is built for ARM64, which the PostgreSQL driver is not. Install the one that "
            'python.org calls "Windows installer (64-bit)", which runs on this computer too, and use that.'
        )
    if largest_size < 2**32:
        return "This Python is 32-bit, and the PostgreSQL driver is not. Install a 64-bit one, and use that."
    return ""


def why_pip_failed(log: str) -> str:
    if "No space left" in log:
        return f"The disk that holds {ROOT} is full. Free some space there, and try again"
    if re.search(r"Retrying|ConnectionError|timed out|Could not fetch URL|HTTP error", log):
        return "Check the connection and try again"
    if re.search(r"No matching distribution|Failed (to build|building)", log):
        python = f"Python {sys.version.split()[0]} on {sysconfig.get_platform()}"
        return f"One of them has no build for {python}. Try an older Python, from 3.11 on"
    return "Try again"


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
    if is_our_kind() and succeeds(*own, "--version"):
        return own
    if succeeds(BASE_PYTHON, "-m", "venv", "--clear", VENV):
        return own
    # Debian leaves ensurepip out of its Python, but the system's pip can fill a bare environment.
    outer = [BASE_PYTHON, "-m", "pip", "--python", str(PYTHON)]
    if succeeds(BASE_PYTHON, "-m", "venv", "--without-pip", VENV) and succeeds(*outer, "--version"):
        return outer
    sys.exit("This Python cannot make an environment. On Debian or Ubuntu: sudo apt install python3-venv")


def install(group: str) -> None:
    if refusal := wrong_python(sysconfig.get_platform(), sys.maxsize):
        sys.exit(refusal)
    with open(ROOT / ".venv.lock", "a") as lock:
        say("Setting up in .venv. This happens once, and needs the internet...")
        wait_for_lock(lock.fileno())
        if is_installed(group) and succeeds(PYTHON, "-c", f"import {CANARY}"):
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
            advice = why_pip_failed(log.read_text("utf-8", errors="replace"))
            sys.exit(f"Packages could not be installed. {advice}; see {log}")
        if not succeeds(PYTHON, "-c", f"import {CANARY}"):
            sys.exit(f"The packages in {VENV} do not load. Delete that folder and try again.")
        for done in {"base", group}:
            (VENV / pins(done).name).write_bytes(pins(done).read_bytes())


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Sic Transit needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")
    group = "test" if sys.argv[1:2] in (["test"], ["bench"]) else "base"
    if is_inside() or not has_dependencies(group):
        try:
            ready = is_installed(group) and still_works()
            if not ready:
                install(group)
        except OSError as error:
            full = error.errno == errno.ENOSPC
            advice = "Free some space on that disk" if full else "Move the checkout to a folder of your own"
            sys.exit(f"Cannot set up {VENV} ({error.strerror}). {advice}.")
        if not (ready and is_inside()):
            return hand_over([str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]])

    from sictransit.cli import main as run

    return run()


def hand_over(command: "list[str]") -> int:
    from sictransit.launcher import console

    os.environ[console.TYPED] = console.program()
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
