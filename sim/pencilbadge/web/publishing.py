"""The static site: the page, the runtime, the firmware to play, and the drive to install.

All that the page loads lies in one folder that is named for its contents, so no cache can ever
mix two releases.
"""

import gzip
import hashlib
import html
import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from pencil import VERSION
from pencil.core import catalog
from pencilbadge import InputError
from pencilbadge.micropython import guest_files, runtime, source_files
from pencilbadge.portable.installing import suited
from pencilbadge.release import build, install
from pencilbadge.web import fill_in, libraries, page_files

# In the order of writing, with the template of each.
_AT_THE_TOP = {
    "manifest.json": "site/manifest.json",
    "offline.js": "site/offline.js",
    "index.html": "index.html",
}
_ON_DEMAND = "site/network/"  # only an invitation loads what is in this folder
_RELEASE = re.compile(r"release-[0-9a-f]{12}")


def pack(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with the names and sizes, then the files; gzipped, since a host may not."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return gzip.compress(b"".join([index, b"\n", *map(files.__getitem__, names)]), mtime=0)


def _playable() -> dict[str, bytes]:
    """The firmware as source, since the page's own Python calls it by its real names."""
    return source_files() | guest_files()


def site_files(relay: str = "", address: str = "") -> dict[str, bytes]:
    """`relay` may be relative to the page. Invitations name `address`, or else the page's own."""
    drive, own = build.drive_files(), build.dropped_in()
    small, left_out = suited("ugame22", drive, own)
    files = {name: path.read_bytes() for name, path in page_files("site").items()}
    files |= {f"site/{name}": data for name, data in runtime.files().items()}
    files |= {f"{_ON_DEMAND}libraries/{name}": data for name, data in libraries.files().items()}
    files["site/firmware.pack"] = pack(_playable())
    files["site/pencilbadge.zip"] = install.zipped(drive, own)
    files["site/pencilbadge-ugame22.zip"] = install.zipped(small, own)
    contents = repr([relay, address, *sorted(files.items())]).encode()
    release = f"release-{hashlib.sha256(contents).hexdigest()[:12]}"
    tops = {name: files.pop(source) for name, source in _AT_THE_TOP.items()}
    site = {f"{release}/{name}": files[name] for name in sorted(files)}
    always = [name for name in site if _ON_DEMAND not in name]
    # Left to find them import by import, a browser would wait for the network six times over.
    scripts = [name for name in always if name.endswith(".js") and "worker" not in name]
    links = [("modulepreload", name) for name in scripts]
    links += [("manifest", "manifest.json"), ("apple-touch-icon", f"{release}/site/icon.png")]
    facts = {
        "MODE": "site",
        "RELEASE": release,
        "VERSION": VERSION,
        "MICROPYTHON": runtime.VERSION,
        "BYTES": str(len(files["site/firmware.pack"]) + len(files["site/micropython.wasm"])),
        "LINKS": "".join(f'<link rel="{kind}" href="{name}">' for kind, name in links),
        "FILES": " ".join([*always, "manifest.json"]),
        "OMITTED": left_out,
        "GAME": "".join([name for name, _ in catalog.dropped_in[:1]]),
        "RELAY": html.escape(relay),
        "ADDRESS": html.escape(address),
    }
    return site | {name: fill_in(template, **facts) for name, template in tops.items()}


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
        if _RELEASE.fullmatch(path.name) and f"{path.name}/site/firmware.pack" not in site:
            shutil.rmtree(path)
