"""Run Pencilbadge from a checkout, on a machine that has only Python and git.

    python3 dev.py sim [arguments]     the simulator, or any other `pencilbadge` command
    python3 dev.py test [arguments]    format, lint, types and tests; arguments go to pytest
    python3 dev.py test --all          the same, with the long proofs too
    python3 dev.py pictures            redraw the pictures in docs/pictures
    python3 dev.py challenges [GAME]   remake the challenges from their plans
    python3 dev.py assets              remake the font and the covers from their sources
    python3 dev.py network [PART]      measure play by invitation: pages, class or games

Each first makes .venv and installs the project there, if that is still to do.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The extra that each of these words on a command line needs.
EXTRAS = {"--firmware": "chip", "sheets": "pdf", "--serve": "network", "peer": "network"}
EVERYTHING = ".[chip,dev,network,pdf]"
BROWSER_SETTING = "PENCILBADGE_BROWSER"
BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
BROWSER_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)


def python(*arguments: str) -> int:
    """Run the environment's Python in the checkout, and return its exit status.

    Without -P, the firmware's code.py would shadow the standard library's `code`.
    """
    return subprocess.call([str(PYTHON), "-P", *arguments], cwd=ROOT)


def follow(pip: list[str]) -> None:
    """Show pip's progress. The rest of what it says is shown only if it fails."""
    said = []
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(pip, cwd=ROOT, text=True, errors="replace", **pipes) as process:
        for line in process.stdout:
            said.append(line)
            if step := re.match(r"Collecting [\w.-]+|Installing collected packages", line):
                print(" ", step[0], file=sys.stderr, flush=True)
    if process.returncode:
        sys.exit("".join(said) + "pip could not install the project; its reason is above.")


def set_up(requirement: str) -> None:
    """Install `requirement`, unless that was done here since pyproject.toml last changed."""
    stamp = VENV / "installed.txt"
    project = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = stamp.read_text().splitlines() if stamp.is_file() and PYTHON.exists() else []
    if f"{project} {requirement}" in done:
        return
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
    if not done and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    follow([str(PYTHON), "-P", "-m", "pip", "install", "-e", requirement])
    current = [line for line in done if line.startswith(project)]
    stamp.write_text("\n".join([*current, f"{project} {requirement}"]))


def find_browser() -> str | None:
    """An installed Chromium or Chrome."""
    if chosen := os.environ.get(BROWSER_SETTING):
        return shutil.which(chosen) or sys.exit(f"{BROWSER_SETTING}: {chosen} is not a program.")
    candidates = (*BROWSER_NAMES, *map(os.path.expandvars, BROWSER_PLACES))
    return next(filter(None, map(shutil.which, candidates)), None)


def sim(arguments: list[str]) -> int:
    words = {word.partition("=")[0] for word in arguments}
    extras = sorted({extra for word, extra in EXTRAS.items() if word in words})
    set_up(f".[{','.join(extras)}]" if extras else ".")
    command = [str(PYTHON), "-P", "-m", "pencilbadge", *arguments]
    if os.name == "nt":
        return subprocess.call(command)
    # In place of this process, so that whatever stops it stops the simulator.
    os.execv(PYTHON, command)


def test(arguments: list[str]) -> int:
    set_up(EVERYTHING)
    if not find_browser() and python("-m", "playwright", "install", "chromium"):
        sys.exit(
            "The browser tests need Chromium or Chrome, and Playwright could not download its own. "
            f"Install one, or set {BROWSER_SETTING} to its path."
        )
    tier = [] if "--all" in arguments else ["-m", "not slow"]
    arguments = [each for each in arguments if each != "--all"]
    checks = {
        "ruff check": ["ruff", "check"],
        "ruff format": ["ruff", "format", "--check"],
        "mypy": ["mypy"],
        "pytest": ["pytest", "-n", "auto", "--dist", "worksteal", *tier, *arguments],
    }
    failed = [name for name, command in checks.items() if python("-m", *command)]
    print(f"Failed: {', '.join(failed)}." if failed else "All checks passed.")
    return 1 if failed else 0


def pictures(arguments: list[str]) -> int:
    set_up(".")
    return python("-m", "pencilbadge.bench.doc_pictures", *(arguments or ["docs/pictures"]))


def assets(arguments: list[str]) -> int:
    set_up(".")
    return python("-m", "pencilbadge.release.assets")


def challenges(arguments: list[str]) -> int:
    set_up(".")
    return python("-m", "pencilbadge.release.challenges", *arguments)


def network(arguments: list[str]) -> int:
    set_up(EVERYTHING)
    return subprocess.call([str(PYTHON), str(ROOT / "tests/network_benchmark.py"), *arguments])


def main(argv: list[str]) -> int:
    commands = {"assets": assets, "sim": sim, "test": test, "pictures": pictures}
    commands |= {"challenges": challenges, "network": network}
    if not argv or argv[0] not in commands:
        print(__doc__, file=sys.stderr)
        return 0 if argv[:1] in (["-h"], ["--help"]) else 2
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is the one that an old Python meets)
        sys.exit(f"Pencilbadge needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        return commands[argv[0]](argv[1:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
