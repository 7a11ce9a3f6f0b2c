"""Records: a whole or unfinished match as text, secrets included. See docs/formats/records.md."""

import codecs
import contextlib
import re
from dataclasses import dataclass, field
from pathlib import Path

from pencil.core import catalog
from pencil.core.game import Game, Refused, number
from pencil.core.match import LONGEST_LINE, RESIGN, Match
from pencil.store import migrations
from pencilbadge import InputError

LARGEST_FILE = 1024 * 1024
_HEADER = re.compile(r"([A-Za-z][\w ]*?)\s*:(.*)")
_MOVE = re.compile(r"([0-9]{1,9})(?:(?:\s*[.:)]\s*|\s+)(.*))?")
_REMARKS = ("date", "event", "place", "note")  # headers that change nothing
_MAY_HOLD_A_HASH = ("track", "names", *_REMARKS)
_MOST_SEATS = 8
_MOST_WORDS = 3  # in a move
_AROUND_AN_ANSWER = " ()[],.!:=>\u2192"
_MORE_MOVE = re.compile(r"[a-z]{0,2}[0-9]+( |-|$)")  # a square, a line or a number: no answer
# What word processors put in place of plain signs.
_TYPOGRAPHY = str.maketrans("\u2010\u2011\u2013\u2014\u2212\u00d7", "-----x", "\ufeff\u200b")


class BadRecord(Exception):
    def __init__(self, line: int, reason: object) -> None:
        super().__init__(f"line {line}: {reason}")


@dataclass
class Entry:
    """One move line, with what the table heard in answer."""

    seat: int
    move: str
    answer: str = ""


@dataclass
class Record:
    game: str
    match: Match
    seed: int | None = None
    names: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # the title and such headers, as lines
    log: list[Entry] = field(default_factory=list)  # as read; `write` goes by the match

    def to_move(self) -> list[int]:
        if self.match.over:
            return []
        return self.match.unhidden() or [self.match.speaker]


def read(path: Path) -> Record:
    """Referee the record in a file."""
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    try:
        if len(data) > LARGEST_FILE:
            raise BadRecord(1, "the file is over 1 MB, too large to be a record")
        return parse(_decode(data))
    except BadRecord as error:
        raise InputError(f"{path}: {error}") from None


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        try:
            text = data.decode()
        except UnicodeError:
            text = data.decode("cp1252", "replace")  # older Notepad, for an accent in a name
    text = re.sub(r"\r\n?", "\n", text)
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise BadRecord(
            line, f"this is binary, not a text record: it holds control code {ord(control[0])}"
        )
    return text


def _is_title(line: str) -> bool:
    """Of a record's first line. One that could be a misspelt header or a move is not."""
    header, move = _HEADER.fullmatch(line), _MOVE.fullmatch(line)
    return " " in header[1] if header else not move or int(move[1]) > _MOST_SEATS


def _uncommented(raw: str) -> str:
    line = " ".join(raw.partition(";")[0].split())
    if line.partition(":")[0].strip().lower() in _MAY_HOLD_A_HASH:
        return line
    return re.sub(r"(^| )#.*", "", line)


def parse(text: str) -> Record:
    headers: dict[str, tuple[int, str]] = {}
    moves: list[tuple[int, int, str]] = []
    remarks: list[str] = []
    for at, raw in enumerate(text.translate(_TYPOGRAPHY).split("\n"), 1):
        line = _uncommented(raw)
        if not line.strip("=-"):  # blank, or a title's underlining
            continue
        if not (remarks or headers or moves) and _is_title(line):
            remarks.append(line)
        elif header := _HEADER.fullmatch(line):
            key = header[1].lower()
            if key in _REMARKS:
                remarks.append(line)
            elif moves:
                raise BadRecord(at, f"the header {key[:20]} must come before the moves")
            elif key in headers:
                raise BadRecord(at, f"{key[:20]} was already given on line {headers[key][0]}")
            else:
                headers[key] = (at, header[2].strip())
        elif move := _MOVE.fullmatch(line):
            moves.append((at, int(move[1]), move[2] or ""))
        else:
            raise BadRecord(at, "expected a header (game: salvo) or a seat and its move (1 D3)")
    record = _begin(headers, moves[0][0] if moves else 1)
    record.remarks = remarks
    _referee(record, moves)
    return record


def _begin(headers: dict[str, tuple[int, str]], first_move: int) -> Record:
    at = first_move
    try:
        at, given = headers.pop("game", (at, ""))
        if not given:
            raise Refused("the record does not name its game, as in game: battleships")
        titles = {catalog.title(name).lower(): name for name in catalog.names()}
        name = titles.get(given.lower(), given.lower())
        rules = catalog.rules(name)
        at, given = headers.pop("players", (at, "2"))
        players = number(given, 0, 99, "players")
        record = Record(name, Match(rules, players, _options(name, players, headers, at)))
        if "seed" in headers:
            at, given = headers["seed"]
            if not re.fullmatch("[0-9]{1,20}", given):
                raise Refused("the seed must be a whole number of at most 20 digits")
            record.seed = int(given)
        if "names" in headers:
            at, given = headers["names"]
            parts = given.split("," if "," in given or players == 1 else None)
            record.names = [part.strip() for part in parts]
            if len(record.names) != players:
                raise Refused(f"give {players} names, with commas between them")
    except Refused as reason:
        raise BadRecord(at, reason) from None
    return record


def _options(
    name: str, players: int, headers: dict[str, tuple[int, str]], players_at: int
) -> dict[str, str]:
    """The game's options. A refusal is blamed on the line that first brings it about."""
    rules = catalog.rules(name)
    given = [(key, *header) for key, header in headers.items() if key not in ("seed", "names")]

    kept = migrations.options(name, {key: value for key, _, value in given})
    given = [header for header in given if header[0] in kept]

    def fault(count: int) -> str:
        try:
            rules(players, {key: value for key, _, value in given[:count]})
        except Refused as reason:
            return str(reason)
        return ""

    if reason := fault(len(given)):
        count = next(count for count in range(len(given) + 1) if fault(count) == reason)
        raise BadRecord(given[count - 1][1] if count else players_at, reason)
    return {key: value for key, _, value in given}


def _referee(record: Record, moves: list[tuple[int, int, str]]) -> None:
    match, game = record.match, record.match.game
    secrets: dict[int, Entry] = {}

    def heard() -> None:
        assert match.last is not None
        seat, move, answer = match.last
        if move:
            record.log.append(Entry(seat, move, answer))
        else:
            secrets[seat].answer = answer

    match.listener = heard
    for at, seat, text in moves:
        word, _, rest = text.partition(" ")
        try:
            if not 1 <= seat <= game.players:
                raise Refused(f"there is no seat {seat} in a match for {game.players}")
            if not text:
                raise Refused(f"seat {seat}'s move is missing")
            if word.lower() == game.SECRET and not match.over:
                match.hide(seat, rest)
                secrets[seat] = Entry(seat, _secret_line(match, seat))
                record.log.append(secrets[seat])
                match.settle()
            else:
                _play(match, seat, RESIGN if text.lower().rstrip(".") == "resigns" else text)
        except Refused as reason:
            raise BadRecord(at, reason) from None
    match.listener = None


def _split(game: Game, text: str) -> tuple[str, str]:
    """A move, and any answer that is written after it."""
    words = text.split()
    for count in (len(words), *range(min(len(words) - 1, _MOST_WORDS), 0, -1)):
        move, answer = " ".join(words[:count]), " ".join(words[count:]).lower()
        answer = answer.lstrip("-" + _AROUND_AN_ANSWER).rstrip(_AROUND_AN_ANSWER)
        move = move.rstrip(",:") if answer else move
        with contextlib.suppress(Refused):
            if not _MORE_MOVE.match(answer) and game.check(move):
                return move, answer
    return text, ""


def _play(match: Match, seat: int, text: str) -> None:
    due = match.awaits_move and seat == match.game.turn and text.isprintable()
    move, written = _split(match.game, text) if due and len(text) <= LONGEST_LINE else (text, "")
    match.play(seat, move)
    match.settle()
    assert match.last
    _, move, answer = match.last
    # A plain "hit" or "miss" is how Battleships is usually written down.
    true = answer.lower()
    if written and written not in (
        true,
        {"water": "miss", "hit": "hit"}.get(true.partition(" ")[0]),
    ):
        raise Refused(f"the answer to {move} is {answer or 'nothing'}, not {written[:40]}")


def _secret_line(match: Match, seat: int) -> str:
    return f"{match.game.SECRET} {match.game.write_secret(match.secrets[seat - 1])}"


def write(record: Record) -> str:
    """The text that `parse` reads back. Only options that differ from the default are written."""
    match, game = record.match, record.match.game
    lines = [*record.remarks, f"game: {record.game}", f"players: {game.players}"]
    lines += [
        f"{option.key}: {game.options[option.key]}"
        for option in game.OPTIONS
        if game.options[option.key] != option.default
    ]
    if record.seed is not None:
        lines.append(f"seed: {record.seed}")
    if record.names:
        # A name may come from another badge, and must not break the line.
        names = (" ".join(re.sub(r"[,;\x00-\x1f]", " ", name).split()) for name in record.names)
        lines.append(f"names: {', '.join(names)}")
    lines.append("")
    known = [seat for seat in game.keepers if seat not in match.unhidden()]
    lines += [f"{seat} {_secret_line(match, seat)}" for seat in known]
    # Without every secret the moves cannot be refereed, so they are kept as comments.
    mark = "; " if match.unhidden() else ""
    replay = match.restarted()
    for line in match.lines():
        before = replay.moves
        replay.say(line)
        if replay.last and replay.moves > before:
            lines.append(f"{mark}{replay.last[0]} {replay.last[1]}")
    return "\n".join(lines) + "\n"
