"""How much of its time the chip is awake, at an idle menu and asleep."""

from firmwares import on_each_firmware
from pencilbadge.chip.board import Board
from pencilbadge.chip.board_group import BoardGroup
from pencilbadge.chip.drive import installed
from pencilbadge.chip.firmware import load


@on_each_firmware
def test_it_is_seldom_awake_and_a_press_only_wakes_it(firmware):
    board = Board(load(firmware), installed({}))
    group, clock = BoardGroup([board]), board.clock

    def awake():
        group.run(3000)
        now, slept = clock.now, clock.slept
        group.run(5000)
        return 100 - 100 * (clock.slept - slept) / (clock.now - now)

    group.switch_on()
    idle, menu = awake(), board.display.picture()
    clock.now += 300_000
    asleep = awake()
    print(f"\n{firmware.name}: awake {idle:.1f}% at the menu, and {asleep:.1f}% asleep")
    assert 3 * asleep < idle < 20
    for same in (True, False):
        group.press(board, "down")
        group.run(500)
        assert (board.display.picture() == menu) == same
