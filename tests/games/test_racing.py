"""Motor Racing: the rules, and the ways of spelling a track."""

import zlib
from itertools import pairwise

import pytest

from games.racing.rules import Rules
from games.racing.track import HEADINGS, NAMES, generator, loader, packing, read_line
from games.racing.track.drawn_road import Road
from games.racing.track.loader import lay
from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencilbadge.files import records
from pencilbadge.games.racing.check import as_rows
from pencilbadge.games.racing.solver import follow

OPEN = "/".join(["SSSSS", *["....."] * 8, "FFFFF"])


def race(track, moves, players=1, steering="free"):
    head = f"game: racing\nplayers: {players}\ntrack: {track}\nsteering: {steering}\n"
    return records.parse(head + moves.replace(", ", "\n"))


def answers(*arguments, **named):
    return [entry.answer for entry in race(*arguments, **named).log]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("1 S2", "first move is 1 square"),
        ("1 S1, 1 S1", "second move is 2 squares"),
        ("1 S1, 1 S3", "second move is 2 squares"),
        ("1 S1, 1 S2, 1 S4", "must be 1 to 3"),
        ("1 S1, 1 S2, 1 S1, 1 S0", "must be 1 to 2"),
        ("1 S1, 1 S2, 1 S3, 1 S1", "must be 2 to 4"),
        ("1 SSE1", "not a direction and a length"),
        ("1 S", "not a direction and a length"),
    ],
)
def test_a_wrong_length_or_direction_is_refused(moves, reason):
    with pytest.raises(records.BadRecord, match=reason):
        race(OPEN, moves)


def test_tight_steering_turns_45_degrees_at_most_but_starts_any_way():
    assert answers(OPEN, "1 E1, 1 SE2, 1 S3", steering="tight") == ["", "", ""]
    assert answers(OPEN, "1 E1, 1 S2, 1 N1") == ["", "", ""]
    with pytest.raises(records.BadRecord, match="45 degrees"):
        race(OPEN, "1 E1, 1 S2", steering="tight")


@pytest.mark.parametrize(
    ("track", "moves", "last"),
    [
        (OPEN, "1 N1", "crash"),
        (OPEN, "1 W1", "crash"),
        (OPEN, "1 E1, 1 E2, 1 E2", "crash"),  # and does not come back in on the next row
        (OPEN, "1 S1, 1 S2, 1 S3, 1 S4", "finish"),  # before it would leave the sheet
        ("S./../#./../FF", "1 S1, 1 S2", "crash"),  # a wall is not jumped
        ("S../.#./#../FFF", "1 S1, 1 SE2", "crash"),  # between two corners
        ("S../.../#../FFF", "1 S1, 1 SE2", "finish"),  # past one
        ("S../.#./#F.", "1 S1, 1 SE2", "crash"),  # the corners come before the flag
        ("S../..F", "1 S1, 1 E2", "finish"),
        ("S./../.F", "1 S1, 1 S2", "crash"),  # the bottom row is not all finish
        (OPEN, "1 S1, 1 SE2, 1 N3", ""),  # the start line wins nothing
    ],
)
def test_a_move_is_followed_square_by_square(track, moves, last):
    assert answers(track, moves) == [""] * moves.count(",") + [last]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("1 0,2", "from a speed of 0,0, each number may change by 1"),
        ("1 1,1, 1 -1,1", "from a speed of 1,1"),
        ("1 0,0", "may not stand still"),
        ("1 0,1, 1 0,0", "may not stand still"),
        *((f"1 {move}", "such as 2,-1") for move in ("S1", "1", "1,", "0,1,1", "--1,1", "0,1.5")),
    ],
)
def test_a_vector_move_changes_each_speed_by_one_at_most(moves, reason):
    with pytest.raises(records.BadRecord, match=reason):
        race(OPEN, moves, steering="vector")


@pytest.mark.parametrize("text", ["0,1", "0, 1", "(0,+1)", "-0 , 01"])
def test_a_vector_move_has_one_standard_spelling(text):
    assert Rules(1, {"steering": "vector"}).check(text) == "0,1"


@pytest.mark.parametrize(
    ("track", "moves", "last"),
    [
        ("S.../..#./...F", "1 1,0, 1 2,1", "crash"),  # half way down is rounded down the sheet
        ("S.#./..../...F", "1 1,0, 1 2,1", ""),
        ("...F/.#../...S", "1 -1,0, 1 -2,-1", "crash"),  # and half way up is rounded up it
        ("...F/..../.#.S", "1 -1,0, 1 -2,-1", ""),
        ("S.#./.#../...F", "1 1,0, 1 2,1", "crash"),  # between two corners
        ("S.../..F#", "1 1,0, 1 2,1", "finish"),  # before the wall
        ("S..F/....", "1 1,0, 1 2,1", ""),  # past the flag
        ("S../F..", "1 1,0, 1 2,0", "crash"),  # and not back in on the next row
    ],
)
def test_a_vector_move_visits_the_nearest_squares(track, moves, last):
    assert answers(track, moves, steering="vector") == ["", last]


def test_a_vector_car_hits_one_that_is_on_its_way():
    assert answers(OPEN, "1 0,1, 2 0,1, 1 0,1, 2 -1,2", 2, "vector") == ["", "", "", "crash"]


def test_every_vector_move_ends_as_the_plain_solver_says():
    game = Rules(1, {"track": "harbour", "steering": "vector"})
    sheet, car, rng = as_rows(game.track), game.cars[0], Rng(1)
    road = {
        (x, y): mark for y, row in enumerate(sheet) for x, mark in enumerate(row) if mark != "#"
    }
    for car.x, car.y in road:
        for _ in range(20):
            move = rng.below(13) - 6, rng.below(13) - 6
            if any(move):
                answer = {"#": "crash", "F": "finish"}.get(follow(road, car.x, car.y, *move), "")
                assert game.outcome(car, *move)[2] == answer


def test_only_the_mover_is_out_and_its_wreck_blocks_nobody():
    record = race(OPEN, "1 S1, 2 S1, 3 S1, 1 E2, 2 W2, 3 W2", players=3)
    assert [entry.answer for entry in record.log[3:]] == ["crash", "crash", ""]
    assert record.to_move() == [3]


def test_a_car_that_has_not_moved_yet_is_in_the_way():
    assert answers(OPEN, "1 E1", players=2) == ["crash"]


def test_the_last_car_still_has_to_finish():
    assert not race(OPEN, "1 N1, 2 S1", players=2).match.over
    match = race(OPEN, "1 N1, 2 S1, 2 W2", players=2).match
    assert match.over
    assert match.game.winners == ()


@pytest.mark.parametrize(("move", "answer"), [("E1", "retired"), ("W1", "crash"), ("S1", "finish")])
def test_the_200th_move_ends_a_race(move, answer):
    dawdle = "1 S1, 1 S2, 1 S1, " + "1 N1, 1 S1, " * 98
    record = race("S./../../../../FF", f"{dawdle}1 {move}")
    assert (len(record.log), record.log[-1].answer, record.match.over) == (200, answer, True)


@pytest.mark.parametrize(
    ("track", "players", "reason"),
    [
        ("SSS/.../..#/.../FFF", 3, "2 wide, too narrow for 3 cars"),
        ("SS#/..#/#../#FF", 2, "1 wide"),  # every row is two wide, but no block gets through
        ("S../.../FFF", 2, "2 cars need 2 starts"),
        ("S#/#./#F", 1, "no road leads"),
        ("../../FF", 1, "no start"),
        ("SS/../..", 1, "no finish"),
        ("S#F/S#./##.", 1, "no road leads"),
        ("S.F/S../...", 3, "3 cars need 3 starts"),
        ("/".join(["S" * 60] * 5 + ["F" * 60]), 1, "row 5 .* at most 256 squares of S"),
        ("SS/.../FF", 1, "row 2 .* 3 squares"),
        ("SS/.x/FF", 1, "row 2 .* column 2"),
        ("S" * 65 + "/" + "F" * 65, 1, "64 columns"),
        ("S/" + "./" * 127 + "F", 1, "128 rows"),
        ("monza", 1, "must be meadow"),
        ("random", 1, "what follows random"),
        ("road 4 s9 e29 s9", 1, "leaves a sheet"),
        ("road 4 s9 e9 n3", 1, "foot of the sheet"),
        ("packed 4 ffzf", 1, "damaged"),
        ("packed 4 0fff", 1, "damaged"),
        ("packed 4", 1, "damaged"),
        ("packed 4 ff 0000", 1, "damaged"),
        ("packed 4 ff 0000 0200", 1, "damaged"),
        ("packed 4 ff 0004 0100", 1, "damaged"),
        ("a? = road 4 s9", 1, "letters and digits"),
    ],
)
def test_a_bad_track_is_refused_with_its_reason(track, players, reason):
    with pytest.raises(Refused, match=reason):
        Rules(players, {"track": track})


def test_seats_start_on_the_starts_from_the_left():
    assert [car.x for car in Rules(2, {"track": "#S.SS/#..../#FFFF"}).cars] == [1, 3]


def test_seats_take_starts_anywhere_in_reading_order_however_narrow_the_road():
    game = Rules(3, {"track": "F..S/##.#/S..S"})
    assert [(car.x, car.y) for car in game.cars] == [(3, 0), (0, 2), (3, 2)]
    assert answers("F..S/##.#/S..S", "1 W1, 1 W2") == ["", "finish"]


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("S/F", 1),
        ("#SS.#/#...#/#.F.#", 1),
        ("S" * 32 + "/" + ".#" * 15 + "FF", 1),
        ("S" * 64 + "/" + ".#" * 31 + "FF", 2),
        ("S.F", 2),
        ("F./.S", 2),
        ("SS/FF/##", 2),
        ("/".join(["." * 63 + "F"] + ["." * 64] * 126 + ["." * 63 + "S"]), 2),
    ],
    ids=lambda value: str(value)[:20],
)
def test_packing_loses_nothing_and_a_new_kind_of_track_needs_this_release(text, needs):
    packed = packing.pack(packing.read_rows(text.lower()))
    assert "/".join(as_rows(packing.unpack(packed))) == text
    for spelled in (text, "packed " + packed):
        assert Rules(1, {"track": spelled}).track.freeform == (needs == 2)


def test_a_downhill_track_is_packed_as_the_first_release_reads_it():
    assert packing.pack(packing.read_rows("#ss#/#..#/#..#/#ff#")) == "4 666666"
    assert Rules(1, {"track": "packed 4 6666 0001 0301"}).track.freeform


def test_runs_are_the_stretches_of_road():
    track = Rules(1, {"track": "mountain"}).track
    for y, row in enumerate(as_rows(track)):
        for left, columns in ((0, track.columns), (5, 18)):
            found = {x + i for x, length in track.runs(y, left, columns) for i in range(length)}
            assert found == {x for x in range(columns) if row[left + x] != "#"}


@pytest.mark.parametrize("name", [*NAMES, *(f"random {lot}" for lot in range(0, 10_000, 500))])
def test_named_tracks_suit_any_number_of_cars(name):
    for players in range(1, 7):
        track = Rules(players, {"track": name}).track
        assert loader.width_of(track, 9) == len(track.starts) >= players


def test_named_tracks_never_touch_themselves_and_have_sharp_bends():
    roads = [generator.generate(lot) for lot in range(150)] + list(loader.BUILT_IN.values())
    assert len({strokes for _, strokes in roads}) == len(roads)
    for _, strokes in roads:
        lines = [read_line(word) for word in strokes.split()]
        road = Road(6, lay(6, strokes).starts[0])
        for heading, length in lines:
            for _ in range(length):
                road.step(heading)
        assert any((a[0] - b[0]) % 8 in (2, 6) for a, b in pairwise(lines))


def test_named_tracks_never_change_since_records_name_them():
    names = [*NAMES, *(f"random {lot}" for lot in range(100))]
    text = "".join("/".join(as_rows(Rules(1, {"track": name}).track)) for name in names)
    assert zlib.crc32(text.encode()) == 3467929090


def test_whatever_can_be_drawn_is_a_track_of_that_width():
    finished = 0
    for seed in range(60):
        rng, width = Rng(seed), 1 + seed % 6
        road = Road(width, 10)
        for heading in [4] + [rng.below(8) for _ in range(25)] + [4, 4, 4]:
            try:
                for _ in range(1 + rng.below(9)):
                    road.step(heading)
            except Refused:
                continue
        try:
            text = road.write()
        except Refused:
            continue
        finished += 1
        assert len(Rules(width, {"track": text}).track.starts) == width
        assert Road.read(text).write() == text
    assert finished > 20


def test_a_drawn_road_must_leave_a_wall_inside_a_hairpin():
    def hairpin(across):
        road = Road(3, 0)
        for heading in ["S"] * 8 + ["E"] * across + ["N"]:
            road.step(HEADINGS.index(heading))
        return road

    assert hairpin(4).ys[-1] == 7
    with pytest.raises(Refused, match="too close"):
        hairpin(3)


def test_a_feat_is_a_finish_and_tells_tracks_of_one_name_apart():
    def feat(track, moves, **named):
        return race(track, moves, **named).match.game.feat(1)

    assert feat("a = S/./F", "1 N1") is None
    assert feat("a = S/./F", "1 S1, 1 S2")[1] == 2
    names = {feat(f"a = {track}", "1 S1, 1 S2")[0] for track in ("S/./F", "S/././F")}
    assert len(names | {feat("a = S/./F", "1 S1, 1 S2", steering="tight")[0]}) == 3
    assert feat("a = F.S", "1 W1, 1 W2")[0] != feat("a = S.F", "1 E1, 1 E2")[0]
