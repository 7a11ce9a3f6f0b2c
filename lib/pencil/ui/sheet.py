"""What one seat sees of a match. A game's `screen.View` and `hide.Hide` are sheets."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from pencil.core.table import Slices, Table
    from pencil.ui.scene import Host


class Sheet:
    """A sheet only draws and reads buttons. Turns, bots, menus and saves are handled for it."""

    PRIVATE = False  # it shows the seat's secret, so the badge is handed over between people
    UNDO = False  # B takes a move back, wherever the menu has Take back

    def __init__(self, host: Host, table: Table, seat: int, revealed: bool = False) -> None:
        self.host = host
        self.screen = host.screen
        self.cue = host.effects.cue
        self.table = table
        self.game: Any = table.match.game
        self.seat = seat  # whose sheet this is; unless PRIVATE, it follows the turn among people
        self.revealed = revealed  # the match is over or under review: show everything
        self.active = False  # the seat may act now
        # The secrets that may be shown, by seat - 1, and None for the others.
        own = self.PRIVATE or len(table.people()) < 2
        self.secrets = [
            secret if revealed or (own and i == seat - 1) else None
            for i, secret in enumerate(table.match.secrets)
        ]
        # Whatever should survive a resume, such as the cursor. It is saved as JSON.
        self.kept: dict[str, Any] = {}
        self.said = ""  # shown as the heading, in place of the prompt, until the next button
        self.reason: Any = None  # for `suggest`: what the bot's `advise` gave with its move
        # A generator that is set here is run to its end, a slice at a time between buttons.
        self.work: Slices[None] | None = None
        self.play: Callable[[str], None] = print  # makes the seat's move, or hides its secret

    def who(self, seat: int) -> str:
        """A seat's name in at most 48 pixels, or "You" if it is the only person at this badge."""
        name = "You" if self.table.people() == [seat] else self.table.names[seat - 1]
        return self.screen.font.fit_name(name, 48) if len(name) > 8 else name

    def whose(self, seat: int) -> str:
        name = self.who(seat)
        return "Your" if name == "You" else name + "'s"

    def start(self) -> None:
        """Set up, once, before the first `draw`."""

    def draft(self) -> Any:
        """The move or secret in the making, as something that JSON can hold; or None."""

    def restore(self, draft: Any) -> None:
        """After `start`: take up a draft of this very turn, from before a quit or a power cut."""

    def own_work(self) -> bool:
        """Whether a hint would replace something that was made by hand."""
        return False

    def instead(self, action: Callable[[], None], own_work: bool) -> None:
        """Do `action`, asking first if it will cost the player's `own_work`."""
        if own_work:
            self.host.ask("Start again?", "What you put in here will be rubbed out.", "Yes", action)
        else:
            action()

    def draw(self) -> None:
        """Draw the match as it stands on a cleared screen."""
        raise NotImplementedError

    def press(self, button: int) -> None:
        """Any button but START. A arrives only while `active`."""

    def begin_turn(self) -> None:
        """The seat has just become `active`: show its cursor or its choices."""

    def prompt(self) -> str:
        """The heading while `active`."""
        return "Your turn" if len(self.table.people()) < 2 else self.who(self.seat) + " to play"

    def corner(self) -> str:
        """A few characters for the right of the heading, such as the cursor's square."""
        return ""

    def keys(self) -> tuple[str, str, str]:
        """What A, B and SELECT do now."""
        return "Play", "", ""

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        """Show a move that the game has already taken in. Each yield pauses for so many ms.

        Any button cuts the pauses out, so the end must look as `draw` would have it.
        """
        self.screen.clear()
        self.draw()
        yield 400

    def think_ahead(self) -> bool:
        """Do a slice of work that can wait, while the player decides. Returns whether it did."""
        return False

    def hint(self) -> Slices[None]:
        """The hard bot's move from this seat, so it knows nothing that the player cannot."""
        self.said = "Thinking..."
        text, self.reason = yield from self.table.advise(self.seat)
        self.said = ""
        yield from self.suggest(text)

    def suggest(self, text: str) -> Slices[None]:
        """Offer the hard bot's move or secret, and any reason for it, so that A alone takes it."""
        self.host.ask("Hint", f"Try {text}.", "Play it", lambda: self.play(text))
        yield

    def caption(self, seat: int, move: str, answer: str) -> str:
        """The move just made, in a few of a player's words, for a review."""
        return f"{self.who(seat)}: {move}{answer and ', '}{answer}"

    def extras(self) -> list[tuple[str, Callable[[], None]]]:
        """Further rows for the pause menu. Their number must not depend on whose turn it is."""
        return []

    def summary(self) -> str:
        """The story of a finished match, in a line or two."""
        return ""

    def outcome(self) -> tuple[str, bool] | None:
        """The result in a few words, and whether it is a win, if the winners do not tell it."""
        return None
