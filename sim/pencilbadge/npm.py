"""Packages for the site, each from its makers on npm. One is fetched once, checked, and kept."""

import base64
import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from pencilbadge import InputError
from pencilbadge.files.writing import write_whole


@dataclass(frozen=True)
class Package:
    title: str
    name: str
    version: str
    sha512: str  # of the archive, in base64, as npm gives it
    # Each file's path in the package, and on the site. Not every host knows that .mjs is a script.
    wanted: dict[str, str]

    def files(self) -> dict[str, bytes]:
        cache = platformdirs.user_cache_path("pencilbadge", False)
        kept = cache / f"{self.title.lower()}-{self.version}.tgz"
        if not (kept.is_file() and self._is_pinned(packed := kept.read_bytes())):
            packed = self._fetch()
            write_whole(kept, packed)
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            found = {to: archive.extractfile(f"package/{at}") for at, to in self.wanted.items()}
            return {name: file.read() for name, file in found.items() if file}

    def _is_pinned(self, packed: bytes) -> bool:
        return base64.b64encode(hashlib.sha512(packed).digest()).decode() == self.sha512

    def _fetch(self) -> bytes:
        """By npm, which knows the user's registry and proxy."""
        spec = f"{self.name}@{self.version}"
        if not (npm := shutil.which("npm")):
            raise InputError(f"npm is needed, once, to fetch {spec}; it comes with Node.js")
        print(f"Fetching {self.title} {self.version} for browsers.", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            command = [npm, "pack", spec, "--pack-destination", folder, "--loglevel", "error"]
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
            if done.returncode:
                cause = " ".join(" ".join(done.stderr.splitlines()[:3]).split())
                raise InputError(f"npm could not fetch {spec}: {cause}")
            packed = next(Path(folder).iterdir()).read_bytes()
        if not self._is_pinned(packed):
            raise InputError(f"npm gave a {spec} that does not match its pinned hash")
        return packed
