"""Mends the VM's garbage collector by rewriting its WebAssembly.

MicroPython finds live objects by scanning the C stack. The published module keeps many pointers
only in WebAssembly locals, which that scan cannot see, so a collection frees live objects and the
VM crashes. Here every function that calls another gets extra stack slots, and copies its 32-bit
parameters, locals and call results into them.

The added instructions tally their own fuel in an exported global, so that subtracting it gives
exactly the fuel of the unmended module.
"""

from collections.abc import Iterator

OVERHEAD_EXPORT = "overhead"

_TYPES, _IMPORTS, _FUNCTIONS, _GLOBALS, _EXPORTS, _CODE = 1, 2, 3, 6, 7, 10
_I32, _I64, _EMPTY = 0x7F, 0x7E, 0x40
_BLOCK, _END, _RETURN, _CALL, _CALL_INDIRECT, _DROP = 0x02, 0x0B, 0x0F, 0x10, 0x11, 0x1A
_LOCAL_GET, _LOCAL_SET, _LOCAL_TEE, _GLOBAL_GET, _GLOBAL_SET = 0x20, 0x21, 0x22, 0x23, 0x24
_STORE, _STORE64, _CONST, _CONST64, _ADD, _SUB, _ADD64 = 0x36, 0x37, 0x41, 0x42, 0x6A, 0x6B, 0x7C
_STACK_POINTER = 0  # the first global, by the C toolchain's convention

# How many variable-length numbers follow an opcode; most have none.
_NUMBERS = {
    **dict.fromkeys((0x02, 0x03, 0x04, 0x08, 0x0C, 0x0D, 0x10, 0x3F, 0x40, 0x41, 0x42), 1),
    **dict.fromkeys((*range(0x20, 0x27), 0xD0, 0xD2), 1),
    **dict.fromkeys((0x11, 0x1C, *range(0x28, 0x3F)), 2),
}
_NUMBERS_AFTER_FC = {8: 2, 9: 1, 10: 2, 11: 1}

Signature = tuple[bytes, bytes]


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def take(self, count: int) -> bytes:
        self.at += count
        return self.data[self.at - count : self.at]

    def number(self) -> int:
        value = shift = 0
        while True:
            byte = self.take(1)[0]
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return value

    def sized(self) -> bytes:
        return self.take(self.number())

    def instructions(self) -> Iterator[tuple[int, int, bytes]]:
        """Each instruction's opcode, first operand and bytes."""
        while self.at < len(self.data):
            start = self.at
            opcode = self.take(1)[0]
            operands = [self.number() for _ in range(_NUMBERS.get(opcode, 0))]
            more = 0
            if opcode == 0x0E:  # br_table
                more = self.number() + 1
            elif opcode == 0x1F:  # try_table: a block type, then catch clauses
                self.number()
                for _ in range(self.number()):
                    for _ in range(2 if self.number() < 2 else 1):
                        self.number()
            elif opcode in (0x43, 0x44):  # float constants
                self.take(4 if opcode == 0x43 else 8)
            elif opcode == 0xFC:
                more = _NUMBERS_AFTER_FC.get(self.number(), 0)
            for _ in range(more):
                self.number()
            yield opcode, operands[0] if operands else 0, self.data[start : self.at]


def _number(value: int) -> bytes:
    """A non-negative number, in a form that is valid where either signedness is expected."""
    out = bytearray()
    while value > 0x3F:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes((*out, value))


def _op(opcode: int, *operands: int) -> bytes:
    return bytes((opcode,)) + b"".join(map(_number, operands))


def _sized(data: bytes) -> bytes:
    return _number(len(data)) + data


def _appended(section: bytes, entry: bytes) -> bytes:
    reader = _Reader(section)
    return _number(reader.number() + 1) + section[reader.at :] + entry


def _mend_function(
    body: bytes, own: Signature, types: list[Signature], functions: list[Signature], tally: int
) -> bytes:
    reader = _Reader(body)
    kinds = bytearray(own[0])
    for _ in range(reader.number()):
        count = reader.number()
        kinds += reader.take(1) * count
    declarations = body[: reader.at]
    code = list(reader.instructions())
    if not any(opcode in (_CALL, _CALL_INDIRECT) for opcode, _, _ in code):
        return body  # no collection can happen while it runs
    frame, result = len(kinds), len(kinds) + 1
    slots: dict[tuple[str, int], int] = {}

    def tallied(*added: bytes) -> bytes:
        if tally < 0:
            return b"".join(added)
        cost = _op(_CONST64, len(added) + 4)
        count = _op(_GLOBAL_GET, tally) + cost + _op(_ADD64) + _op(_GLOBAL_SET, tally)
        return b"".join(added) + count

    def store(slot: tuple[str, int], local: int) -> tuple[bytes, ...]:
        offset = 4 * slots.setdefault(slot, len(slots))
        return _op(_LOCAL_GET, frame), _op(_LOCAL_GET, local), _op(_STORE, 2, offset)

    entry = [op for i, kind in enumerate(own[0]) if kind == _I32 for op in store(("local", i), i)]
    pieces: list[bytes | None] = []  # None stands for the epilogue, whose size is not yet known
    for index, (opcode, operand, raw) in enumerate(code):
        if opcode == _RETURN:
            pieces.append(None)
        pieces.append(raw)
        if opcode in (_LOCAL_SET, _LOCAL_TEE) and kinds[operand] == _I32:
            pieces.append(tallied(*store(("local", operand), operand)))
        elif opcode in (_CALL, _CALL_INDIRECT):
            returns = (functions if opcode == _CALL else types)[operand][1]
            if returns == bytes((_I32,)) and code[index + 1][0] not in (
                _LOCAL_SET,
                _LOCAL_TEE,
                _DROP,
            ):
                pieces.append(tallied(_op(_LOCAL_TEE, result), *store(("call", index), result)))

    room = (len(slots) * 4 + 15) // 16 * 16
    size = _op(_CONST, room)
    # Slots start empty, or what earlier calls left in them would keep garbage alive.
    zero = _op(_LOCAL_GET, frame), _op(_CONST64, 0)
    entry = [op for at in range(0, room, 8) for op in (*zero, _op(_STORE64, 3, at))] + entry
    set_stack = _op(_GLOBAL_SET, _STACK_POINTER)
    prologue = tallied(
        _op(_GLOBAL_GET, _STACK_POINTER), size, _op(_SUB), _op(_LOCAL_TEE, frame), set_stack, *entry
    )
    epilogue = tallied(_op(_LOCAL_GET, frame), size, _op(_ADD), set_stack)
    # The old body becomes a block, so that a branch to its end passes the epilogue too.
    return (
        _appended(declarations, bytes((2, _I32)))
        + prologue
        + bytes((_BLOCK, own[1][0] if own[1] else _EMPTY))
        + b"".join(epilogue if piece is None else piece for piece in pieces)
        + epilogue
        + _op(_END)
    )


def mend(module: bytes, tallied: bool = True) -> bytes:
    """Without the tally it runs faster, for when fuel is of no interest."""
    reader = _Reader(module)
    header = reader.take(8)
    sections: dict[int, bytes] = {}
    while reader.at < len(module):
        kind, content = reader.take(1)[0], reader.sized()
        if kind:
            sections[kind] = content

    reader = _Reader(sections[_TYPES])
    types = []
    for _ in range(reader.number()):
        reader.take(1)
        types.append((reader.sized(), reader.sized()))
    reader = _Reader(sections[_IMPORTS])
    functions = []
    for _ in range(reader.number()):  # this module imports only functions
        reader.sized(), reader.sized(), reader.take(1)
        functions.append(types[reader.number()])
    imported = len(functions)
    reader = _Reader(sections[_FUNCTIONS])
    functions += [types[reader.number()] for _ in range(reader.number())]

    tally = _Reader(sections[_GLOBALS]).number()
    sections[_GLOBALS] = _appended(sections[_GLOBALS], bytes((_I64, 1, _CONST64, 0, _END)))
    export = _sized(OVERHEAD_EXPORT.encode()) + _op(3, tally)
    sections[_EXPORTS] = _appended(sections[_EXPORTS], export)
    reader = _Reader(sections[_CODE])
    sections[_CODE] = _number(reader.number()) + b"".join(
        _sized(_mend_function(reader.sized(), own, types, functions, tally if tallied else -1))
        for own in functions[imported:]
    )
    return header + b"".join(bytes((kind,)) + _sized(data) for kind, data in sections.items())
