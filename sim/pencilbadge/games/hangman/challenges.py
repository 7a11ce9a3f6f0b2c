"""Words with a clue each. The clue is the player's edge over hard, which set the par without it."""

from pencilbadge.release.challenges import Plan


def _plan(title: str, clue: str, word: str, ends: str = "hidden", errors: int = 13) -> Plan:
    options = {"ends": ends, "errors": str(errors)}
    goal = clue if errors == 13 else f"{clue} Take care: {errors} wrong letters lose."
    return Plan(title, goal, "easy person", options, secrets=[f"{word} = {clue}"], patient=False)


PLANS = [
    _plan("Fruit bowl", "It is yellow, and you peel it.", "BANANA", "shown"),
    _plan("Long ears", "It lives in a burrow.", "RABBIT", "shown"),
    _plan("Cold feet", "A bird that swims but cannot fly.", "PENGUIN", "shown"),
    _plan("Two scoops", "Two words, for a hot day.", "ICE CREAM", "shown"),
    _plan("Old bones", "You might find one in a museum.", "DINOSAUR", "shown", 10),
    _plan("Far away", "It brings the stars closer.", "TELESCOPE", errors=10),
    _plan("Bits and pieces", "You put it together on a rainy day.", "JIGSAW", errors=10),
    _plan("In the dark", "It grows in the woods.", "MUSHROOM", errors=8),
    _plan("Hot stuff", "A mountain with a temper.", "VOLCANO", errors=8),
    _plan("By the sea", "It warns ships at night.", "LIGHTHOUSE", errors=6),
    _plan("Boing", "It is for jumping on.", "TRAMPOLINE", errors=6),
    _plan("Keep the beat", "A good drummer has it.", "RHYTHM", errors=7),
]
