"""The word data as plain lists, for the arena and the tests. It needs no SCOWL."""

import functools

from pencil.words.desktop import scowl
from pencil.words.desktop.make import UNLISTED
from pencil.words.pages import PATH, members, pages


@functools.cache
def listed(length: int) -> list[str]:
    """Every word of the dictionary that has so many letters, in order."""
    words = []
    with open(PATH, "rb") as file:
        for page in pages(file, length):
            spelled = [""] * page.all.bit_length()
            for place in range(length):
                for code, part in enumerate(page.split(place, page.all)):
                    for number in members(part):
                        spelled[number] += chr(65 + code)
            words += spelled
    return words


@functools.cache
def unlisted() -> list[str]:
    """Real words of 5 to 12 letters that the badge neither knows nor was trained on."""
    return scowl.entries(UNLISTED)
