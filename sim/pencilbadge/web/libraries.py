"""What the page needs for an invitation, and loads only then."""

from pencilbadge.npm import Package

_PACKAGES = (
    Package(
        "MQTT.js",
        "mqtt",
        "5.17.0",
        "ZW1PXUkJ6EwnLHy68r6r9eHpmaSB1HEE1vA+w3PgKrto2xV/iB1eNAoaTxpgopovYlAnokkvO3b9S5NgCLGb+Q==",
        {"dist/mqtt.esm.js": "mqtt.js", "LICENSE.md": "licence"},
    ),
    # The browser's own ciphers are not to be had over plain http.
    Package(
        "noble-ciphers",
        "@noble/ciphers",
        "2.5.0",
        "8GB6VZwFrAex77/Mu3UBHhoTKxod8lc0yXxoGyhhyp9uXDLBVE4LoIQCJyOcQInmU7s7GcT0jqa3Vm7aTu7Xww==",
        {name: name for name in ("chacha.js", "_arx.js", "_poly1305.js", "utils.js")}
        | {"LICENSE": "licence"},
    ),
    Package(
        "lean-qr",
        "lean-qr",
        "2.7.4",
        "tlMPFfqhAAZN7+j/djRSvl/2+AYT2+7RRuyq8bvcbV8gMiENiscquQ9WTfCSyeEdxsVaEB+tU7e9nFZC63BFnQ==",
        {"index.mjs": "qr.js", "LICENSE": "licence"},
    ),
)


def files() -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    licences = []
    for package in _PACKAGES:
        found |= package.files()
        licences += [f"{package.title} {package.version}".encode(), found.pop("licence")]
    return found | {"licences.txt": b"\n\n".join(licences)}
