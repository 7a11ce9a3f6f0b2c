"""The small games that `pencilbadge new` starts from."""

from pathlib import Path


def files(game: str) -> dict[str, bytes]:
    paths = sorted(Path(__file__).with_name(game).glob("[a-z]*.*"))
    return {path.name: path.read_bytes() for path in paths}
