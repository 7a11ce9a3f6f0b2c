"""The web page, which shows either the simulator's badges or badges that run in the browser.

`page/` is common to both. `page/simulator/` adds what needs the server, and `page/site/` the
workers, the storage and the dialogs. `guest/` is what only the site's Python runs.

A browser cannot sleep inside a call without headers that file hosts do not send. So each of the
site's badges has a worker, which runs `boot.py`, calls `App.run(once=True)` for each pass of the
loop, and waits as long as the firmware would. Its heap is not limited, and no computer is ever
plugged in. The saves go to IndexedDB as they change, and a second tab takes them from the first.
"""

import re
from pathlib import Path

PAGE = Path(__file__).with_name("page")


def page_files(mode: str) -> dict[str, Path]:
    """Those that every page has, and those in the folder of the "site" or the "simulator"."""
    paths = [*PAGE.glob("[!.]*.*"), *PAGE.glob(f"{mode}/**/[!.]*.*")]
    return {path.relative_to(PAGE).as_posix(): path for path in paths}


def fill_in(template: bytes, **facts: str) -> bytes:
    """Put each fact in place of its %NAME%. A name that is not given stands for nothing."""
    return re.sub(rb"%([A-Z]+)%", lambda name: facts.get(name[1].decode(), "").encode(), template)
