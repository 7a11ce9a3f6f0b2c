"""The addresses that users give: a relay's, and an invitation."""

import html
import http.client
import re
import urllib.request
from dataclasses import dataclass
from urllib.parse import parse_qs, urljoin

from pencilbadge import InputError

_RELAY = re.compile(
    r"wss?://([\w-]{1,63}(\.[\w-]{1,63})*|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?(/[\w./~%-]*)?",
    re.ASCII | re.IGNORECASE,
)
_LARGEST_PAGE = 1 << 20
_PATIENCE = 10  # seconds


def check_relay(address: str) -> str:
    address = address.strip()
    if "@" in address:
        raise InputError("a relay's address is published, so it cannot hold a name or a password")
    found = _RELAY.fullmatch(address)
    if not found or not 0 < int(found["port"] or 1) < 65536:
        raise InputError(f"{address}: a relay's address is like wss://relay.example.org/mqtt")
    return address[:3].lower() + address[3:]


def is_invitation(text: str) -> bool:
    return "://" in text or "#room=" in text


@dataclass(frozen=True)
class Invitation:
    site: str  # without the key, so it may be shown and fetched
    key: bytes

    @staticmethod
    def read(link: str) -> "Invitation":
        site, _, carried = link.strip().partition("#")
        if not re.match(r"https?://", site, re.IGNORECASE):
            raise InputError(f"{site}: an invitation begins with http:// or https://")
        key = re.match(r"[0-9a-f]{64}\b", parse_qs(carried).get("room", [""])[0], re.IGNORECASE)
        if not key:
            raise InputError(f"{site}: this invitation is not whole; copy it again, in quotes")
        return Invitation(site, bytes.fromhex(key[0]))

    def relay(self) -> str:
        """The one that the site's page names."""
        try:
            with urllib.request.urlopen(self.site, timeout=_PATIENCE) as answer:
                page, site = answer.read(_LARGEST_PAGE).decode(errors="replace"), answer.url
        except (OSError, ValueError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise InputError(f"{self.site}: the site did not answer: {cause}") from None
        if not (named := re.search(r'data-relay="([^"]+)"', page)):
            raise InputError(f"{self.site}: this site has no relay; give one with --relay")
        return check_relay(re.sub("^http", "ws", urljoin(site, html.unescape(named[1]))))
