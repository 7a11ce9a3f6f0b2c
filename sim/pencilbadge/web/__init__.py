"""The web page, which shows either the simulator's badges or badges that run in the browser."""

import re
from pathlib import Path

PAGE = Path(__file__).with_name("page")


def page_files(mode: str) -> dict[str, Path]:
    """Those that every page has, and those in the folder of the "site" or the "simulator"."""
    paths = [*PAGE.glob("[!.]*.*"), *PAGE.glob(f"{mode}/[!.]*")]
    return {path.relative_to(PAGE).as_posix(): path for path in paths}


def fill_in(template: bytes, **facts: str) -> bytes:
    """Put each fact in place of its %NAME%. A name that is not given stands for nothing."""
    return re.sub(rb"%([A-Z]+)%", lambda name: facts.get(name[1].decode(), "").encode(), template)
