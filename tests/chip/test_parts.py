"""Each part of the emulated chip by itself, worked through its registers."""

import struct

import pytest

from pencilbadge.chip import buttons, clock, display, flash, ports, serial
from pencilbadge.chip.bus import Bits, Bus


@pytest.fixture
def bus():
    return Bus()


@pytest.fixture
def time(bus):
    return clock.Clock(bus)


@pytest.fixture
def pins(bus):
    return Bits(bus, buttons.OUTCLR, buttons.OUTSET)


def test_an_unclaimed_register_keeps_its_value_until_it_is_waited_on(bus):
    bus.write(0x4000_1000, 5)
    assert {bus.read(0x4000_1000) for _ in range(20)} == {5}
    waited = [bus.read(0x4000_1000, 1) for _ in range(100)]
    assert any(value & 0x80 for value in waited)
    assert any(not value & 1 for value in waited)


def test_the_clock_interrupts_only_for_what_is_enabled(bus, time):
    time.sleep()
    assert time.now == time.slept == clock.TICK_MS
    assert not time.interrupting()
    bus.write(clock.INTENSET, clock.TICK)
    assert time.interrupting()
    bus.write(clock.INTFLAG, clock.TICK)
    assert not time.interrupting()


def test_an_alarm_ends_a_sleep_at_its_count(bus, time):
    bus.write(clock.INTENSET, clock.ALARM)
    bus.write(clock.COMP0, 8)
    time.sleep()
    assert bus.read(clock.COUNT) == 8
    assert time.interrupting()
    assert bus.read(clock.INTFLAG) == clock.ALARM


def test_a_busy_wait_ends_at_its_count_and_no_later(bus, time):
    while bus.read(clock.COUNT) < 5:
        pass
    assert (time.now, time.slept) == (pytest.approx(5 / clock.COUNTS_PER_MS), 0)


def test_buttons_shift_out_as_they_were_latched(bus, time, pins):
    def pulse(pin):
        bus.write(buttons.OUTCLR, pin)
        bus.write(buttons.OUTSET, pin)

    part = buttons.Buttons(bus, time, pins)
    part.held, time.now = 0b0100_0010, 7
    pulse(buttons.LATCH_PIN)
    part.held, found = 0, []
    for _ in range(8):
        found.append(bool(bus.read(buttons.IN) & buttons.BUTTON_PIN))
        pulse(buttons.CLOCK_PIN)
    assert [number for number, down in enumerate(found) if down] == [1, 6]
    assert part.seen_at == 7


class Panel:
    def __init__(self, bus, time, pins):
        self.bus, self.memory = bus, bytearray(64)
        self.part = display.Display(bus, time, pins, lambda at, size: self.memory[at : at + size])

    def send(self, command, data=b""):
        for pin_register, part in (buttons.OUTCLR, [command]), (buttons.OUTSET, data):
            self.bus.write(pin_register, display.DATA_PIN)
            for byte in part:
                self.bus.write(display.DATA, byte)

    def open(self, left, top, right, bottom):
        self.send(display.COLUMNS, struct.pack(">HH", left, right))
        self.send(display.ROWS, struct.pack(">HH", top, bottom))
        self.send(display.PIXELS)


def test_pixels_land_in_their_window_and_only_changes_count(bus, time, pins):
    panel = Panel(bus, time, pins)
    for _ in range(2):
        panel.open(158, 5, 159, 6)
        panel.send(display.PIXELS, struct.pack(">4H", 0xF800, 0x07E0, 0x001F, 0xFFFF))
    picture = panel.part.picture()
    assert picture.getbbox() == (158, 5, 160, 7)
    colours = [picture.getpixel((x, y)) for y in (5, 6) for x in (158, 159)]
    assert colours == [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)]
    assert panel.part.drawn_at == [pytest.approx(20 * display.BYTE_MS)]


def test_pixels_come_by_dma_too(bus, time, pins):
    panel, channel = Panel(bus, time, pins), 4
    panel.memory += struct.pack("<HHII", 0, 2, 2, display.DATA)
    panel.memory[:2] = b"\xf8\0"
    panel.open(3, 4, 3, 4)
    bus.write(display.DESCRIPTORS, 0)
    bus.write(display.CHANNELS + 16 * channel, 2)
    assert panel.part.picture().getpixel((3, 4)) == (255, 0, 0)


def test_the_flash_erases_one_sector_slowly_and_replies_without_harm(bus, time):
    def command(code):
        bus.write(flash.INSTRCTRL, code)
        bus.write(flash.INSTRFRAME, 0)

    memory = bytearray(b"x" * 3 * flash.SECTOR)
    part = flash.Flash(bus, time, memory)
    bus.write(flash.INSTRADDR, flash.SECTOR + 9)
    command(flash.ERASE)
    erased = b"x" * flash.SECTOR + b"\xff" * flash.SECTOR + b"x" * flash.SECTOR
    assert (memory, time.now) == (erased, 45)
    command(flash.IDENTIFY)
    assert memory[:3] == b"\xc8\x40\x15"
    assert part.image == erased
    bus.write(flash.CTRLA, 0)
    assert memory == erased


def test_a_byte_arrives_after_its_time_on_the_wire_and_only_for_a_listener(bus, time):
    far_bus = Bus()
    far_time = clock.Clock(far_bus)
    near, far = serial.Serial(bus, time), serial.Serial(far_bus, far_time)
    near.peer = far
    for byte in b"abc":
        bus.write(serial.DATA, byte)
    far_time.now = 1.5 * serial.BYTE_MS
    assert list(far.interrupts()) == []
    far_bus.write(serial.CTRLA, serial.ENABLE)
    far_bus.write(serial.INTENSET, serial.RECEIVING)
    for due, expected in (2.5, b"b"), (9, b"c"):
        far_time.now = due * serial.BYTE_MS
        assert bytes(far_bus.read(serial.DATA) for _ in far.interrupts()) == expected


@pytest.mark.parametrize("control", [0, serial.RESET | serial.ENABLE])
def test_a_port_that_is_released_stops_interrupting(control, bus, time):
    part = serial.Serial(bus, time)
    bus.write(serial.CTRLA, serial.ENABLE)
    bus.write(serial.INTENSET, serial.SENDING)
    assert next(part.interrupts()) == serial.SENDING
    bus.write(serial.CTRLA, control)
    assert next(part.interrupts(), None) is None


def test_a_reload_frees_just_the_pins_that_it_names():
    bus = Bus()
    ports.attach(bus)
    settings = [0x4100_8080 + ports.PINCFG + pin for pin in (1, 17)]
    for address in settings:
        bus.write(address, 1)
    bus.write(0x4100_8080 + ports.WRCONFIG, 1 << 30 | 0b10)
    assert [bus.read(address) for address in settings] == [0, 1]
