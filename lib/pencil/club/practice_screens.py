"""The screens of a round of practice: look, write and check."""

from __future__ import annotations

from pencil.club.practice import FROM_CLUE, WARM_UP, Round, run_of
from pencil.club.practice_cards import CARD_Y, Result, draw_card, draw_prompt
from pencil.core.game import Refused
from pencil.runtime import routes
from pencil.store import spelling
from pencil.text import latin
from pencil.ui.keyboard import DONE, WITH_MARKS, Keyboard
from pencil.ui.keys import SELECT, START, A, B
from pencil.ui.scene import Scene, sentence
from pencil.ui.theme import (
    AT_CENTRE,
    AT_LEFT,
    BIG,
    BLUE,
    GREEN,
    INK,
    NORMAL,
    PENCIL,
    PINK,
    RED,
    SILVER,
    TICK,
    WHITE,
    YELLOW,
)
from pencil.words import WIDEST
from pencil.words.clues import hidden_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.club.practice import Deal
    from pencil.runtime.app import App

_GAP = "_"  # stands for a letter that one of two spellings lacks


def aligned(written: str, word: str) -> list[tuple[str, str]]:
    """The letters of two spellings in pairs, so that as few pairs as possible differ."""
    ones, others = list(written), list(word)
    # `costs[i][j]` is the edit distance between the first i of `ones` and first j of `others`.
    costs = [bytearray(range(len(others) + 1))]
    for one in ones:
        above, row = costs[-1], bytearray((len(costs),))
        for j, other in enumerate(others):
            row.append(min(above[j] + (one != other), above[j + 1] + 1, row[j] + 1))
        costs.append(row)
    pairs, i, j = [], len(ones), len(others)
    while i or j:
        cost = costs[i][j]
        swapped = i and j and ones[i - 1] != others[j - 1] and cost == costs[i - 1][j - 1] + 1
        if j and not swapped and cost == costs[i][j - 1] + 1:
            pairs.append((_GAP, others[j - 1]))
            j -= 1
        elif i and not swapped and cost == costs[i - 1][j] + 1:
            pairs.append((ones[i - 1], _GAP))
            i -= 1
        else:
            pairs.append((ones[i - 1], others[j - 1]))
            i, j = i - 1, j - 1
    pairs.reverse()
    return pairs


class _Step(Scene):
    """One of the screens of the next word."""

    def __init__(self, app: App, round_: Round) -> None:
        super().__init__(app)
        self.app, self.round = app, round_
        self.word = round_.next_word()
        self.clue = round_.clue(self.word)
        left, count = round_.untried(), len(round_.words)
        self._corner = f"{count - len(left) + 1} of {count}" if self.word in left else "Again"

    def draw_heading(self) -> None:
        self.screen.heading(self.round.run.pupil, self._corner)


def _ask(app: App, round_: Round) -> Scene:
    """A word that has no clue must be looked at."""
    clued = round_.way == FROM_CLUE and round_.clue(round_.next_word())
    return Write(app, round_) if clued else Look(app, round_)


class Look(_Step):
    def draw(self) -> None:
        screen = self.screen
        self.draw_heading()
        draw_prompt(screen, self.clue)
        draw_card(screen, self.word)
        screen.text(80, 86, "Look at each letter, and say it.", PENCIL, AT_CENTRE)
        screen.text(80, 97, "Then cover it up!", PENCIL, AT_CENTRE)
        screen.buttons("Cover", "Stop")

    def press(self, button: int) -> None:
        if button == A:
            self.give_way(Write(self.app, self.round))
        elif button == B:
            self.app.leave()


class Write(_Step):
    def __init__(self, app: App, round_: Round) -> None:
        super().__init__(app, round_)
        self.keyboard = Keyboard(self.screen, 78, WITH_MARKS)
        self.written = ""

    def draw(self) -> None:
        clue = hidden_in(self.clue, self.word)
        draw_prompt(self.screen, clue or "Write the whole word.", BLUE if clue else PENCIL)
        self.screen.box(2, CARD_Y, 156, 25, SILVER, WHITE)
        self.keyboard.draw()
        self._show("", self.written)
        self._update_bars()

    def _update_bars(self) -> None:
        self.draw_heading()
        action = "Check" if self.keyboard.key == DONE else "Type"
        accent = "Accent" * bool(self.round.accents)
        self.screen.buttons(action, "Undo" if self.written else "Stop", accent)

    def _show(self, before: str, written: str) -> None:
        """Draw from the first letter that has changed, with a line where the next will go."""
        screen, measure = self.screen, self.screen.font.measure
        sizes = [BIG if measure(each) <= 70 else NORMAL for each in (before, written)]
        size, same = sizes[1], min(len(before), len(written))
        if same and before[same - 1] != written[same - 1]:
            same -= 1
        same *= sizes[0] == size
        x, y = 6 + size * measure(written[:same]), CARD_Y + 11 - 3 * size + size // 2
        end = min(157, 14 + max(sizes[0] * measure(before), size * measure(written)))
        # Each letter is written by itself, so that it can be rubbed out by itself.
        screen.fill(x, CARD_Y + 1, end - x, 23, WHITE)
        for letter in written[same:]:
            screen.text(x, y, letter, BLUE, AT_LEFT, size)
            x += size * measure(letter)
        screen.fill(x, y + 7 * size, 7, 1, PENCIL)
        self.written = written

    def _next_accent(self) -> str:
        """The last letter's next form among those that the list has, and then its plain one."""
        last = self.written[-1:]
        plain = latin.plain(last)
        forms = [plain] + [
            each for each in latin.lower(self.round.accents) if latin.plain(each) == plain
        ]
        if len(forms) == 1:
            raise Refused("that letter has no accent" if last else "type the letter first")
        return forms[(forms.index(last) + 1) % len(forms)]

    def press(self, button: int) -> None:
        written, key = self.written, self.keyboard.press(button)
        self._update_bars()
        try:
            if button == START or key == DONE:
                self._check(" ".join(written.split()))
            elif button == B and not written:
                self.app.leave()
            elif key and len(written) == WIDEST:
                raise Refused("no word is as long as that")
            elif key or button == B:
                self._show(written, written + key.lower() if key else written[:-1])
                self._update_bars()
            elif button == SELECT and self.round.accents:
                self._show(written, written[:-1] + self._next_accent())
        except Refused as reason:
            self.host.refuse(str(reason))

    def _check(self, written: str) -> None:
        if not written:
            raise Refused("type some letters first")
        self.give_way(Check(self.app, self.round, written))


class Check(_Step):
    """It enters the answer, and shows where that differs from the word."""

    busy = must_be_seen = True  # it is busy until the answer has gone to the store

    def __init__(self, app: App, round_: Round, written: str) -> None:
        super().__init__(app, round_)
        self._written, self._right = written, round_.answer(self.word, written)
        self._result: Result | None = None
        run = round_.run
        if not round_.next_word():
            won = not any(
                miss.owed == spelling.OWED and miss.word in round_.words for miss in run.misses
            )
            self._result = Result(app, round_, run.right_in_round, len(round_.words), won)
            round_.close()
        app.effects.cue("good" if self._right else "bad")

    def tick(self) -> None:
        self.save_work()

    def save_work(self) -> None:
        """A full shelf is slow to go through, so this waits until the screen has been drawn."""
        if self.busy:
            self.busy = False
            try:
                spelling.save(self.app.store, self.round.run)
            except Refused as reason:
                self.host.ask("Answer not kept", sentence(str(reason)))

    def draw(self) -> None:
        screen = self.screen
        self.draw_heading()
        screen.buttons("Next", "" if self._result else "Stop")
        if self._right:
            screen.text(80, 25, TICK + " Right!", GREEN, AT_CENTRE, BIG)
            draw_card(screen, self.word, GREEN)
            return
        screen.text(4, 17, "You wrote", PENCIL)
        screen.text(4, 59, "It is spelled", PENCIL)
        screen.text(80, 104, "It will come again.", PENCIL, AT_CENTRE)
        for y in (27, 69):
            screen.box(2, y, 156, 26, SILVER, WHITE)
        pairs, measure = aligned(self._written, latin.lower(self.word)), screen.font.measure
        widths = [max(measure(one), measure(other)) for one, other in pairs]
        if sum(widths) > 150:  # too unlike to be set out in pairs
            screen.text(80, 36, self._written, RED, AT_CENTRE)
            screen.text(80, 78, self.word, GREEN, AT_CENTRE)
            return
        size, spelled = BIG if sum(widths) <= 75 else NORMAL, list(self.word)
        x, down = 81 - size * sum(widths) // 2, 12 - 3 * size
        for (one, other), width in zip(pairs, widths):
            wrong = one != other
            if wrong:
                screen.fill(x - 1, 28, size * width, 24, PINK)
                screen.fill(x - 1, 70, size * width, 24, YELLOW)
                screen.fill(x - 1, 51, size * width, 1, RED)
            screen.text(x, 27 + down, one, RED if wrong else INK, AT_LEFT, size)
            if other != _GAP:
                screen.text(x, 69 + down, spelled.pop(0), INK, AT_LEFT, size)
            x += size * width

    def press(self, button: int) -> None:
        if self.busy:
            return
        if button == A or (button == B and self._result):
            self.give_way(self._result or _ask(self.app, self.round))
        elif button == B:
            self.app.leave()


def begin(app: App, deal: Deal) -> None:
    app.back = routes.place(routes.PRACTICE)
    run = run_of(app.store, deal["pupil"], deal["list_id"])
    round_ = Round(deal, run)
    if deal["begins"] != [run.passes, run.after]:  # a reload has come back to a finished round
        app.leave()
    elif round_.way == WARM_UP:
        from pencil.club.practice_warm_up import WarmUp

        app.push(WarmUp(app, round_))
    else:
        app.push(_ask(app, round_))
