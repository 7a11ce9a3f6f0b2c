"""The whole board, running a few instructions that are assembled here."""

import struct

import pytest

from pencilbadge.chip import board, clock, debugger, fat, firmware
from pencilbadge.chip.board import SLICE_MS, Board
from pencilbadge.chip.board_group import BoardGroup
from pencilbadge.chip.cpu import DRIVE, RAM, Fault

MAIN, HANDLER, CONSTANTS = 0x4200, 0x4240, 0x4280
SLEEP, RETURN = 0xBF30, 0x4770
BLANK = fat.pack({"code.py": b"pass"})


def back(instructions):
    return 0xE000 | -instructions - 2 & 0x7FF


def store(value, address):
    return 0x6000 | address << 3 | value


def fetch(value, address):
    return 0x6800 | address << 3 | value


def add_one(register):
    return 0x3001 | register << 8


def built(main, handler=(RETURN,), functions=None):
    """An instruction may be (register, constant), which loads the one with the other."""
    rom, constants = bytearray(firmware.ROM_SIZE), []
    for start, program in (MAIN, main), (HANDLER, handler):
        for at, word in zip(range(start, CONSTANTS, 2), program, strict=False):
            if isinstance(word, tuple):
                constants.append(word[1])
                word = 0x4800 | word[0] << 8 | (CONSTANTS - (at + 4 & ~3)) // 4 + len(constants) - 1
            struct.pack_into("<H", rom, at, word)
    struct.pack_into(f"<{len(constants)}I", rom, CONSTANTS, *constants)
    struct.pack_into("<2I", rom, firmware.VECTORS, RAM + 0x1000, MAIN | 1)
    struct.pack_into("<I", rom, firmware.VECTORS + 4 * board.RTC_VECTOR, HANDLER | 1)
    return Board(firmware.Firmware("0", bytes(rom), functions or {}), BLANK)


def word(chip):
    return int.from_bytes(chip.cpu.ram[:4], "little")


def test_a_millisecond_is_sixty_thousand_instructions():
    chip = built([(1, RAM), add_one(0), store(0, 1), back(2)])
    chip.run(30 - SLICE_MS / 2)
    assert word(chip) == pytest.approx(30 * 60_000 / 3, abs=1)
    assert chip.clock.slept == 0
    assert chip.worked_at == chip.clock.now


def test_ticks_wake_a_sleeper_and_leave_its_registers_alone():
    enable = [(0, clock.TICK), (1, clock.INTENSET), 0x8008]  # a store of 16 bits
    count = [(1, RAM), fetch(0, 1), add_one(0), store(0, 1)]
    acknowledge = [(0, clock.TICK), (1, clock.INTFLAG), store(0, 1)]
    chip = built([*enable, SLEEP, back(1)], [*count, *acknowledge, RETURN])
    chip.run(250)
    assert word(chip) == 256
    assert chip.clock.slept == pytest.approx(250)
    assert chip.cpu.register(1) == clock.INTENSET


def test_the_random_generator_gives_what_it_was_told_to():
    chip = built([(1, board.RANDOM_DATA), fetch(0, 1), fetch(2, 1), SLEEP, back(1)])
    chip.entropy.extend(b"\7\x09")
    chip.run(1)
    assert (chip.cpu.register(0), chip.cpu.register(2)) == (7, 9)


@pytest.mark.parametrize(
    ("address", "reason"), [(board.RESET_CONTROL, "reset itself"), (0x3000_0000, "stopped at 0x42")]
)
def test_a_reset_or_a_wild_store_is_a_fault(address, reason):
    with pytest.raises(Fault, match=reason):
        built([(0, 4), (1, address), store(0, 1), back(0)]).run(1)


def test_power_on_lasts_until_code_py_is_read():
    code = DRIVE + fat.locate(BLANK, "code.py")
    chip = built([SLEEP, SLEEP, SLEEP, (1, code), fetch(0, 1), SLEEP, back(1)])
    assert BoardGroup([chip]).switch_on() == 3 * clock.TICK_MS


def test_firmware_that_reads_no_buttons_is_given_up_on():
    chip = built([SLEEP, back(1)])
    with pytest.raises(Fault, match="not being read"):
        BoardGroup([chip]).press(chip, "a")


def test_names_give_the_console_the_collections_and_the_profile():
    functions = {"serial_write_substring": MAIN + 6, "gc_collect": MAIN + 8, "gc_mem_free": HANDLER}
    functions["m_malloc_fail"] = MAIN + 6
    onward = back(-1)
    chip = built(
        [(0, RAM), (1, 4), onward, onward, onward, back(0)], [(0, 2 * 999 + 1), RETURN], functions
    )
    chip.cpu.ram[:4] = b"hi\r\n"
    assert debugger.has_symbols(chip) and not debugger.has_symbols(built([]))
    attached = debugger.Debugger(chip)
    chip.run(1 - SLICE_MS / 2)
    assert (attached.console, attached.collections) == ("hi\n", 1)
    assert (attached.take_failures(), attached.take_failures()) == (1, 0)
    assert debugger.collecting(attached.take_profile()) == pytest.approx(1)


def test_weighing_the_heap_leaves_no_trace():
    functions = {"serial_write_substring": 0, "gc_collect": HANDLER, "gc_mem_free": HANDLER + 4}
    functions["m_malloc_fail"] = 0
    chip = built([SLEEP, back(1)], [(1, RAM), store(1, 1), (0, 2 * 999 + 1), RETURN], functions)
    attached = debugger.Debugger(chip)
    chip.run(1)
    assert (attached.free(), attached.collections, word(chip)) == (999, 0, 0)
