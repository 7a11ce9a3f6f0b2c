from pencilbadge import FIRMWARE
from pencilbadge.release import assets


def test_the_font_and_the_covers_are_what_their_sources_give():
    made = assets.files()
    assert {"lib/pencil/ui/font.bin", "games/jotto/cover.bin"} < made.keys()
    assert [name for name, data in made.items() if (FIRMWARE / name).read_bytes() != data] == []
