"""How a car finds its way.

`compass` (free and tight steering) and `vector` are beam searches of bounded work, in small
integers, which leave no garbage. They drive the bots, the hints and the coach's trial runs, guided
by the map of distances that is made here. A beam proves nothing, so `par` and the coach's sure
marks come from `exact`, which serves every steering but needs more heap and time than a move has.
"""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.track import Track
    from pencil.core.table import Slices

    Candidate = tuple[int, int, int, int]  # a move, and the x and y where it ends
    Distances = list[bytearray]

# How hard a beam search works. In traffic no plan holds for long, so little work is enough.
IN_TRAFFIC, ALONE, THOROUGH = 0, 1, 2
NO_LIMIT = 255  # as a top speed
SLICE = 170  # work between yields; driving over one square is about 1
AT_FINISH, WRAP = 1, 254  # in a map: a finish square, and the modulus of every other distance
_BATCH = 16  # squares of the flood fill's edge in one list


def distances(track: Track, diagonals: bool, top: int, foot: int) -> Slices[Distances]:
    """Each square's steps to the finish, or 0 for a wall and for what is far outside some rows.

    The map is in pages of 128 squares, since a crowded heap has only small gaps. Its spare end
    serves as the wall both below the sheet and, by a negative index, above it.
    """
    bits, stride = track.bits, track.stride
    unmet = [bytearray(bits[at : at + 128]) for at in range(0, len(bits), 128)]
    size, wall = track.rows * stride, bytearray(128)
    pages = [wall] * ((size + 2 * stride >> 7) + 1)
    for page in range(top * stride >> 7, min((foot * stride >> 7) + 1, len(pages))):
        pages[page] = bytearray(128)
    for at in track.finishes:
        unmet[at >> 10][at >> 3 & 127] ^= 1 << (at & 7)
        pages[at >> 7][at & 127] = AT_FINISH
    finishes = track.finishes
    batches = [list(finishes[at : at + _BATCH]) for at in range(0, len(finishes), _BATCH)]
    axes, steps, work = ((-1, 1), (-stride, stride)), 0, 0
    while batches:
        mark = 2 + steps % WRAP
        for waiting in range(len(batches) - 1, -1, -1):  # how many more belong to this step
            # As it grows, a list would need a gap of 256 bytes, which a linked race may lack.
            edge = array("H", batches.pop(0))
            count = len(edge)
            # Across, and then up and down from those squares too, which makes the diagonals.
            for axis in axes:
                sources = len(edge) if diagonals else count
                for step in axis:
                    for index in range(sources):
                        at = edge[index] + step
                        if 0 <= at < size and unmet[at >> 10][at >> 3 & 127] >> (at & 7) & 1:
                            unmet[at >> 10][at >> 3 & 127] ^= 1 << (at & 7)
                            pages[at >> 7][at & 127] = mark
                            edge.append(at)
                    work += sources + 2
                    if work > SLICE:
                        work = 0
                        yield
            # The squares that were added make the next step's edge.
            for index in range(count, len(edge)):
                if len(batches) == waiting or len(batches[-1]) == _BATCH:
                    batches.append([])
                batches[-1].append(edge[index])
        steps += 1
    for at in range(128):  # in place, since the heap is at its fullest here
        wall[at] = 0
    return pages
