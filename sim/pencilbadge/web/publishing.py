"""The static site: the page, the runtime, the firmware to play, and the drive to install.

All that the page loads lies in one folder that is named for its contents, so no cache can ever
mix two releases.
"""

import gzip
import hashlib
import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from pencil import VERSION
from pencilbadge import InputError
from pencilbadge.release import build, install
from pencilbadge.web import runtime

_HERE = Path(__file__).parent
_AT_THE_TOP = ("manifest.json", "offline.js", "index.html")  # in the order of writing
_RELEASE = re.compile(r"release-[0-9a-f]{12}")
# The desktop's own modules that run in the browser, besides the firmware.
_GUESTS = (
    "portable/*.py",
    "web/guest/*.py",
    "files/checking.py",
    "files/finding.py",
    "games/*/check.py",
)
# CircuitPython has the first. The second's real source is all about the desktop's paths.
_STAND_INS = {
    "host/__future__.py": b"annotations = True\n",
    "host/pencilbadge/__init__.py": b"class InputError(Exception):\n    pass\n",
}


def _pack(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with the names and sizes, then the files; gzipped, since a host may not."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return gzip.compress(b"".join([index, b"\n", *map(files.__getitem__, names)]), mtime=0)


def _playable() -> dict[str, bytes]:
    """The firmware as source, since the page's own Python calls it by its real names."""
    paths = build.sources()
    for pattern in _GUESTS:
        for path in _HERE.parent.glob(pattern):
            paths[f"host/{path.relative_to(_HERE.parents[1]).as_posix()}"] = path
    return {name: path.read_bytes() for name, path in paths.items()} | _STAND_INS


def site_files() -> dict[str, bytes]:
    files = runtime.files()
    for folder in ("common", "site"):
        files |= {path.name: path.read_bytes() for path in (_HERE / folder).glob("[!.]*")}
    files["firmware.pack"] = _pack(_playable())
    files["pencilbadge.zip"] = install.zipped(build.drive_files())
    release = f"release-{hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]}"
    tops = {name: files.pop(name).decode() for name in _AT_THE_TOP}
    site = {f"{release}/{name}": files[name] for name in sorted(files)}
    facts = {
        "RELEASE": release,
        "VERSION": VERSION,
        "MICROPYTHON": runtime.VERSION,
        "BYTES": str(len(files["firmware.pack"]) + len(files["micropython.wasm"])),
        # Left to find them import by import, a browser would wait for the network six times over.
        "SCRIPTS": "".join(
            f'<link rel="modulepreload" href="{name}">'
            for name in site
            if name.endswith(".js") and "worker" not in name
        ),
        "FILES": " ".join([*site, "manifest.json"]),
    }
    for name, text in tops.items():
        site[name] = re.sub(r"%([A-Z]+)%", lambda found: facts[found[1]], text).encode()
    return site


def check_folder(folder: Path) -> None:
    """Refuse one in which the site would replace something of another's."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and the site needs a folder")
    for path in (folder / name for name in _AT_THE_TOP):
        if path.exists() and not _RELEASE.search(path.read_text(errors="replace")):
            raise InputError(f"{path}: this is not Pencilbadge's; choose another folder")


def write(site: Mapping[str, bytes], folder: Path) -> None:
    build.write(site, folder)
    for path in folder.iterdir():
        if _RELEASE.fullmatch(path.name) and f"{path.name}/firmware.pack" not in site:
            shutil.rmtree(path)
