"""What holds of every game's coach, and the review that shows it."""

import functools
import json
import re
from pathlib import Path

import pytest

from flows import golden
from pencil import coach
from pencil.coach import BEST, LUCKY, MISTAKE, SLIP, UNKNOWN, UNLUCKY, why
from pencil.core import catalog
from pencil.core.match import Match
from pencil.core.rng import Rng
from pencil.core.table import Table, run
from pencil.runtime import routes
from pencilbadge import cli
from pencilbadge.commands.analyse import analyse
from pencilbadge.games import desktop_part
from pencilbadge.portable.probe import in_words
from pencilbadge.trials import play_out

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = [name for name in catalog.names() if coach.coach_of(name)]
SECRETIVE = ["battleships", "salvo", "hangman", "jotto"]


def facts(verdict):
    return {**vars(verdict), "notes": None}


@functools.cache
def marked(name, seed, levels=("easy", "normal")):
    match = play_out(name, levels, {}, seed).match
    return match, *analyse(name, match)


def moves_of(match):
    replay, found = match.restarted(), []
    replay.listener = lambda: found.append(replay.last)
    for line in match.lines():
        replay.say(line)
    return [last for last in found if last[1]]


@pytest.mark.parametrize("name", SECRETIVE)
def test_another_hidden_secret_changes_no_verdict_until_an_answer_gives_it_away(name):
    """The move whose answer first differs is among them: good or bad luck leaves its mark alone."""
    swayed = 0
    for seed in range(6):
        match, _, verdicts = marked(name, seed)
        moves = moves_of(match)
        mover = moves[0][0]
        other = Table(name, ["easy"] * 2, ["", ""], match.game.options, 0).match
        other.secrets = list(match.secrets)
        for attempt in range(9):
            hidden = catalog.part(name, "bot").hide(other.game, 3 - mover, "easy", Rng(attempt))
            secret = other.game.read_secret(3 - mover, run(hidden))
            if name == "hangman":
                word = match.secrets[0]
                secret = word[0] + "".join(c if c in word[0] + word[-1] else "Q" for c in word[1:])
            if secret != match.secrets[2 - mover]:
                break
        other.secrets[2 - mover] = secret
        other.settle()
        for seat, move, answer in moves:
            other.play(seat, move)
            other.settle()
            if other.last[2] != answer:
                swayed += seat == mover
                break
        for number, verdict in analyse(name, other)[1].items():
            if moves[number - 1][0] == mover:
                assert facts(verdict) == facts(verdicts[number])
    assert swayed


@pytest.mark.parametrize("name", SECRETIVE)
def test_a_whole_match_is_marked_the_same_without_the_rivals_secret(name):
    match, analysis, verdicts = marked(name, 1)
    for seat in (1, 2):
        blind = match.rewound(match.moves)
        blind.secrets[2 - seat] = None
        again = coach.Analysis(blind)
        again.set_coach(analysis.coach)
        ours = [facts(v) for number, v in verdicts.items() if analysis.seats[number] == seat]
        assert [facts(verdict) for _, verdict in filter(None, again.work([seat]))] == ours


@pytest.mark.parametrize("name", GAMES)
def test_what_came_later_changes_no_verdict_and_nor_does_asking_afresh(name):
    match, analysis, verdicts = marked(name, 2)
    for number in {1, match.moves // 2 + 1, match.moves}:
        assert facts(analyse(name, match.rewound(number))[1][number]) == facts(verdicts[number])
        assert facts(run(analysis.explain(number))[2]) == facts(verdicts[number])


@pytest.mark.parametrize("name", GAMES)
def test_a_better_move_is_legal_and_is_itself_no_slip(name):
    match, analysis, verdicts = marked(name, 3, ("easy", "easy"))
    slips = [number for number, loss in enumerate(analysis.losses) if loss]
    assert slips == [n for n, verdict in verdicts.items() if verdict.mark in (SLIP, MISTAKE)]
    assert slips
    for number in slips[:3] + slips[-1:]:
        before = match.rewound(number - 1)
        before.play(before.game.turn, verdicts[number].better)
        before.settle()
        assert analyse(name, before)[1][number].mark not in (SLIP, MISTAKE)


@pytest.mark.parametrize("name", GAMES)
def test_hard_slips_far_less_than_easy(name):
    slips, moves = {"hard": 0, "easy": 0}, {"hard": 0, "easy": 0}
    for seed in range(4):
        levels = ("hard", "easy")[:: 1 if seed % 2 else -1]
        _, analysis, _ = marked(name, seed, levels)
        for seat, loss in list(zip(analysis.seats, analysis.losses, strict=True))[1:]:
            moves[levels[seat - 1]] += 1
            slips[levels[seat - 1]] += loss > 0
    assert slips["hard"] <= moves["hard"] / 15 and slips["easy"] > 2 * slips["hard"]


@pytest.mark.parametrize("name", GAMES)
def test_every_reason_fits_beside_the_board(name, player):
    trials, wrap = desktop_part(name, "trials"), player.scene.screen.wrap

    def at_random(game, seat, secret, rng):
        return trials.random_move(game, rng)

    match = play_out(name, [at_random] * 2, {}, 1).match
    verdicts = [*analyse(name, match.rewound(30))[1].values()]
    for seed in range(4):
        verdicts += marked(name, seed)[2].values()
    for verdict in verdicts:
        lines = wrap(verdict.why, why.WIDTH)
        assert len(lines) <= why.MOST_LINES and " ".join(lines) == verdict.why


def hangman(word, letters):
    match = Match(catalog.rules("hangman"), 2, {})
    match.hide(1, word)
    match.settle()
    for letter in letters:
        match.play(2, letter)
        match.settle()
    return analyse("hangman", match)[0]


def test_luck_is_told_apart_from_the_mark():
    """Nearly all words like S___E that are known lack a Z, and all like Q____ hold a U."""
    assert [(a.mark(1), a.luck(1)) for a in (hangman("SMAZE", "Z"), hangman("SHARE", "Z"))] == [
        (SLIP, LUCKY),
        (SLIP, 0),
    ]
    assert [(a.mark(1), a.luck(1)) for a in (hangman("QIBLT", "U"), hangman("QUILT", "U"))] == [
        (BEST, UNLUCKY),
        (BEST, 0),
    ]


def test_a_letter_for_any_word_of_a_phrase_is_no_slip():
    marks = [hangman("BIRTHDAY PARTY", letter).mark(1) for letter in "RHZ"]
    assert marks[0] == BEST and marks[1:] == [coach.GOOD, SLIP]
    assert hangman("GO HOME", "Z").mark(1) == UNKNOWN


def test_what_a_clue_may_have_told_is_neither_a_slip_nor_luck():
    analysis = hangman("SMAZE = smoke and haze", "Z")
    assert (analysis.mark(1), analysis.luck(1)) == (UNKNOWN, 0)


def test_the_reason_is_shown_for_the_longest_phrase_and_for_accents(player):
    player.start("hangman")
    app, table = player.badge.probe.app, player.table
    table.match = type(table.match)(type(table.match.game), 2, {})
    for seat, text in [(1, "L'ÉTÉ-WWW MMM WMWMWM = a clue"), (2, "E"), (2, "Z"), (2, "resign")]:
        table.act(seat, text)
    app.go(routes.phase(table))
    player.badge.settle()
    player.finish()
    player.choose("Review")
    player.press("right right a")
    assert player.sees("Too hard to tell") and player.sees("É")


def test_a_word_that_the_badge_does_not_know_is_not_judged():
    analysis = hangman("XQZVJ", "E")
    assert (analysis.mark(1), analysis.sure(1), analysis.turning_point()) == (UNKNOWN, False, 0)


def test_a_shot_that_is_surely_a_mistake_never_hits_and_one_that_had_to_hit_does():
    seen = set()
    for seed in range(12):
        match, _, verdicts = marked("battleships", seed)
        for number, (_, _, answer) in enumerate(moves_of(match), 1):
            verdict = verdicts[number]
            if verdict.sure and verdict.mark in (BEST, MISTAKE):
                assert (answer == "water") == (verdict.mark == MISTAKE)
                seen.add(verdict.why[:3])
    assert seen == {"Shi", "No ", "The"}


@pytest.mark.parametrize("name", GAMES)
def test_analyse_tells_of_every_move_of_a_record(name, capsys):
    path = str(EXAMPLES / f"{name}.txt")
    assert cli.main(["analyse", path, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert list(report) == ["game", "turning_point", "moves"] and report["game"] == name
    keys = "number seat move answer mark sure better loss luck why"
    assert all(list(move) == keys.split() and move["why"] for move in report["moves"])
    assert cli.main(["analyse", path]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == len(report["moves"]) + 1 + bool(report["turning_point"])


def test_analyse_passes_over_giving_up_and_takes_an_unfinished_match(tmp_path, capsys):
    path = tmp_path / "match.txt"
    for moves, marks in [("", []), ("1 C1-D2\n1 resign", ["mistake", None])]:
        path.write_text("game: linedrawing\n" + moves)
        assert cli.main(["analyse", str(path), "--json"]) == 0
        assert [move["mark"] for move in json.loads(capsys.readouterr().out)["moves"]] == marks
    path.write_text("game: linedrawing\n1 A1-D4")
    assert cli.main(["analyse", str(path)]) == 1
    assert capsys.readouterr().err == f"{path}: line 2: D4 is not next to A1\n"


def to_the_result(player, name):
    """A person plays as the easy bot would."""
    player.start(name)
    table, work = player.table, player.badge.modules["pencil.core.table"].run
    table.match.listener = None
    while seat := table.due():
        table.act(seat, work(table.think(seat, "easy" if seat in table.people() else "normal")))
    player.badge.probe.app.go(routes.phase(table))
    player.badge.settle()
    player.finish()


@pytest.mark.parametrize("name", GAMES)
def test_the_review_jumps_to_the_turning_point_and_shows_what_analyse_does(player, name):
    to_the_result(player, name)
    match = Match(catalog.rules(name), 2, player.table.match.game.options)
    match.secrets = player.table.match.secrets
    for line in player.table.match.lines():
        match.say(line)
    analysis, verdicts = analyse(name, match)
    turning = analysis.turning_point(player.table.people())
    player.choose("Review")
    assert "pencil.match" not in player.badge.modules
    assert player.sees(f": move {turning}")
    player.press("a")
    better = getattr(coach.coach_of(player.table.name), "words", str)(verdicts[turning].better)
    assert player.screen == "why" and player.sees(in_words(better))
    player.press("left right a")
    assert player.screen == "review" and player.text[0].startswith("?")
    assert f"games.{name}.coach" not in player.badge.modules
    player.press("b right")
    for _ in range(4):
        player.press("a b right")
    player.press("b b")
    assert player.screen == "result"


def test_the_pages_of_a_review(player):
    to_the_result(player, "linedrawing")
    player.choose("Review")
    golden(player, "coach-report")
    player.press("a")
    golden(player, "coach-why")


def test_the_buttons_work_while_the_coach_is_looking(world, player):
    def endless(*given):
        yield from iter(lambda: None, 0)

    def slow_down(name, module):
        if name == "games.boxing.coach":
            module.judge = endless

    to_the_result(player, "boxing")
    player.badge.on_import.append(slow_down)
    player.point("Review")
    for key, words in [
        ("a", "Looking... 0%"),
        ("right", "1/"),
        ("a", "Thinking..."),
        ("b", "Why?"),
        ("b", "Looking... 0%"),
        ("start", "Rematch"),
    ]:
        player.badge.tap(key)
        world.advance(300)
        assert player.sees(words)


def broken_off(name):
    """A match cut after each of its first lines, as the badge of each seat would know it."""
    whole = play_out(name, ["easy"] * 2, {}, 1).match
    lines = list(whole.lines())
    for count in [*range(min(8, len(lines))), len(lines) - 1]:
        for seat in (1, 2):
            secrets = [None, None]
            if count:
                secrets[seat - 1] = whole.secrets[seat - 1]
            yield seat, whole.game.options, secrets, lines[:count]


@pytest.mark.parametrize("name", GAMES)
def test_a_linked_match_is_reviewed_wherever_it_ended_with_the_rivals_secret_unknown(player, name):
    app, reviewed = player.badge.probe.app, 0
    for seat, options, secrets, lines in broken_off(name):
        kinds = ["person" if each == seat else "remote" for each in (1, 2)]
        table = player.badge.modules["pencil.core.table"].Table(name, kinds, ["A", "B"], options, 0)
        table.match.secrets = secrets
        for line in lines:
            table.match.say(line)
        if table.match.awaits_move and len(lines) % 3 == seat:
            table.match.play(3 - seat, "resign")
        app.open(routes.REPORT, table, routes.place(routes.HOME))
        player.badge.settle()
        player.check()
        if not table.match.moves:
            assert player.sees("No moves were made")
            player.press("a")
            continue
        for number in range(1, min(table.match.moves, 2) + 1):
            player.press("right")
            assert player.sees(f"{number}/{table.match.moves}")
            player.press("a b" if player.sees("hy?") else "")
            reviewed += 1
        player.press("start")
        assert player.screen == "home"
    assert reviewed


def test_the_biggest_slip_of_battleships_passed_up_the_likeliest_hit_and_may_come_early():
    early = 0
    for seed in range(8):
        match, analysis, _ = marked("battleships", seed, ("easy", "hard"))
        number = analysis.turning_point([1])
        assert not analysis.decided(number) and moves_of(match)[number - 1][2] == "water"
        early += number < match.moves - 8
    assert early >= 6


def test_a_slip_that_succeeded_is_the_biggest_only_if_no_other_failed():
    analysis = hangman("SMAZE", "QZ")
    analysis.losses[2] = analysis.losses[1] + 1
    assert analysis.turning_point() == 1
    analysis.losses[1] = 0
    assert analysis.turning_point() == 2


@pytest.mark.parametrize("name", GAMES)
def test_only_a_proved_verdict_says_that_nothing_is_better(name):
    for seed in range(4):
        for verdict in marked(name, seed)[2].values():
            absolute = ("No punch", "nothing is", "had to", "cannot help", "Whatever", "nobody")
            assert (
                verdict.sure
                or verdict.mark == UNKNOWN
                or not any(words in verdict.why for words in absolute)
            )


def test_a_guess_that_jotto_rules_out_is_never_the_word():
    trials, ruled_out = desktop_part("jotto", "trials"), 0
    for seed in range(8):
        match = play_out(
            "jotto", [lambda game, *more: trials.random_move(game, more[2])] * 2, {}, seed
        ).match
        for verdict, (_, _, answer) in zip(
            analyse("jotto", match)[1].values(), moves_of(match), strict=True
        ):
            if verdict.sure:
                assert verdict.mark == MISTAKE and answer != catalog.part("jotto", "rules").RIGHT
                ruled_out += 1
    assert ruled_out


def test_marks_are_shown_as_they_come(world, player):
    def stop_at_the_third(name, module):
        if name == "games.boxing.coach":
            judge, asked = module.judge, []

            def slow(*given):
                asked.append(given)
                while len(asked) > 2:
                    yield
                return (yield from judge(*given))

            module.judge = slow

    to_the_result(player, "boxing")
    player.badge.on_import.append(stop_at_the_third)
    player.point("Review")
    player.badge.tap("a")
    world.advance(1000)
    player.check()
    at = player.text.index("You")
    assert player.sees("Marking the moves") and sum(map(int, player.text[at + 1 : at + 5])) == 2


@pytest.mark.parametrize("game", catalog.names())
def test_the_coach_counts_in_good_english_and_its_report_counts_every_move(player, game):
    player.start(game)
    player.finish()
    table = player.table
    analysis = coach.Analysis(table.match)
    analysis.set_coach(coach.coach_of(game))
    for marked in filter(None, analysis.work(range(1, len(table.kinds) + 1))):
        assert not re.search(r"(?<![A-Z\d])1 (hit|move|word|way|time)s|-\d|keeps it", marked[1].why)
    player.choose("Review")
    counts = [each.text for each in player.badge.probe.writings if 30 < each.top < 60]
    assert sum(int(text) for text in counts if text.isdigit()) == table.match.moves
