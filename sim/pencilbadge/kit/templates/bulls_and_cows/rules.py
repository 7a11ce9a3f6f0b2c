"""The rules of Bulls and Cows. They never hold a secret: `reply` is lent one."""

from pencil.core.game import Game, Refused

DIGITS, LENGTH, MOST_TRIES = "123456", 4, 9


def answer(secret: str, guess: str) -> str:
    """The bulls, and then the cows."""
    bulls = sum([mine == theirs for mine, theirs in zip(secret, guess)])
    return f"{bulls} {sum([digit in secret for digit in guess]) - bulls}"


class Rules(Game):
    SECRET = "number"

    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.tries: list[list[tuple[str, str]]] = [[], []]  # each seat's guesses and their answers

    def check(self, text: str) -> str:
        if len(text) != LENGTH or len(set(text) & set(DIGITS)) != LENGTH:
            raise Refused(f"give {LENGTH} different digits from 1 to {DIGITS[-1]}")
        return text

    def read_secret(self, seat: int, text: str) -> str:
        return self.check(text)

    def answerers(self, move: str) -> tuple[int, ...]:
        return (3 - self.turn,)

    def reply(self, seat: int, secret: str, move: str) -> str:
        return answer(secret, move)

    def check_reply(self, seat: int, move: str, reply: str) -> None:
        if len(reply) != 3 or reply[1] != " " or reply.strip("01234 "):
            raise Refused("an answer is bulls and cows, such as 1 2")

    def apply(self, move: str, replies: list[str]) -> str:
        self.tries[self.turn - 1].append((move, replies[0]))
        if replies[0] == f"{LENGTH} 0":
            self.finish(self.turn)
        elif len(self.tries[1]) == MOST_TRIES:
            self.finish(1, 2)
        else:
            self.turn = 3 - self.turn
        return replies[0]
