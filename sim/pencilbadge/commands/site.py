"""`pencilbadge site`: static files that play, link and install Pencilbadge in a browser."""

import argparse
import contextlib
import io
import sys
import time
from pathlib import Path

from pencilbadge import InputError, among_sources
from pencilbadge.commands import between, say
from pencilbadge.extras import needing_extra
from pencilbadge.network.addresses import check_relay
from pencilbadge.web import publishing

# A browser keeps saves by address and port, so no other port is taken unasked.
USUAL_PORT = 8161


def configure(parser: argparse.ArgumentParser) -> None:
    wish = parser.add_mutually_exclusive_group(required=True).add_argument
    wish("--out", type=Path, metavar="DIR", help="write the site into this folder")
    wish("--serve", action="store_true", help="serve the site, and a relay for its invitations")
    add = parser.add_argument
    add("--relay", metavar="URL", help="an MQTT relay for invitations: wss://HOST/PATH")
    add("--lan", action="store_true", help="with --serve: let in the phones on your network")
    add("--port", type=between(0, 65535), metavar="N", help=f"with --serve; default: {USUAL_PORT}")
    parser.set_defaults(misused=parser.error)


def _write(folder: Path, relay: str) -> None:
    if among_sources(folder):
        raise InputError(f"{folder}: the firmware's sources are here; choose another folder")
    publishing.check_folder(folder)
    say("Building the site.")
    site = publishing.site_files(relay)
    publishing.write(site, folder)
    say(f"Wrote {len(site)} files ({sum(map(len, site.values())) // 1024} KB) to {folder}.")
    say(f"To try it: python3 -m http.server --bind 127.0.0.1 --directory {folder}")
    if relay.startswith("ws:"):
        say("Browsers let a site on https use only a relay on wss://.", sys.stderr)


def _serve(port: int, lan: bool, relay: str) -> None:
    with needing_extra("network", "site --serve"):
        import segno

        from pencilbadge.network import serving
        from pencilbadge.network.relay import Relay

    hosts = [*(serving.lan_addresses() if lan else []), serving.LOOPBACK]
    with contextlib.ExitStack() as stack:
        listeners = []
        for host in hosts:
            listeners.append(stack.enter_context(serving.listen(host, port)))
            port = listeners[0].getsockname()[1]
        address, *others = (f"http://{host}:{port}/" for host in hosts)
        say("Building the site.")
        site = publishing.site_files(relay or serving.RELAY_PATH, address if lan else "")
        stack.enter_context(serving.serving(site, listeners, None if relay else Relay()))
        segno.make_qr(address).terminal(code := io.StringIO(), compact=True, border=2)
        say(f"{code.getvalue()}Pencilbadge is at {address}")
        if lan:
            say(f"It is also at {' and '.join(others)}")
            say("Open it on a phone that is on this network, and choose Invite.")
        else:
            say("Only this computer can open it. For phones on your network, add --lan.")
        say("Press Ctrl+C to stop.")
        with contextlib.suppress(KeyboardInterrupt):
            _wait()


def _wait() -> None:
    while True:
        time.sleep(3600)


def run(arguments: argparse.Namespace) -> None:
    relay = "" if arguments.relay is None else check_relay(arguments.relay)
    if arguments.serve:
        _serve(USUAL_PORT if arguments.port is None else arguments.port, arguments.lan, relay)
    elif arguments.lan or arguments.port is not None:
        arguments.misused("--lan and --port go with --serve")
    else:
        _write(arguments.out, relay)
