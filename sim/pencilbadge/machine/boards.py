"""What each board is made of, from its folder in CircuitPython's source.

The firmware's descriptions are not consulted, so that a wrong one fails here as it would there.
"""

from dataclasses import dataclass, field, replace

BUTTONS = ("b", "a", "start", "select", "right", "down", "up", "left")
_DIRECTIONS = BUTTONS[4:]


@dataclass(frozen=True)
class Chip:
    platform: str
    audio: str  # its modules for sound, besides audiocore and pwmio
    endpoints: int  # of USB, inwards, with the one for control
    nvm: int  # bytes


SAMD51 = Chip("MicroChip SAMD51", "audioio audiobusio", 8, 8192)
RP2040 = Chip("RP2040", "audiobusio", 8, 4096)
ESP32_S3 = Chip("Espressif", "audiobusio", 5, 8192)


@dataclass(frozen=True)
class Model:
    """A pin is called by the first of its names."""

    chip: Chip
    screen: tuple[int, int]
    pins: str  # those with several names are joined by "="
    analog: str
    taken: str  # by the display
    switches: dict[str, str] = field(default_factory=dict)  # pin -> the button that grounds it
    register: int = 0  # how many of BUTTONS are on a shift register
    stick: dict[str, tuple[str, str]] = field(default_factory=dict)  # pin -> its two ends
    speaker: str = ""  # its pin, or those of I2S
    amplifier: str = ""  # the pin that switches that on
    dac: str = ""
    neopixels: int = 0
    lamp: str = ""  # the pins of a red, a green and a blue LED
    uarts: tuple[str, ...] | None = ("TX RX",)  # None if any pins will do
    cell: tuple[str, int, float] = ("", 1, 0)  # its pin, divider, and the volts lost before that
    backlight: bool = True
    dimmable: bool = True  # whether the backlight's pin has a PWM timer
    capacity: int = 2 << 20  # of the simulated drive

    @property
    def names(self) -> dict[str, str]:
        """Each name in `board`, and its pin."""
        return {name: pin.split("=")[0] for pin in self.pins.split() for name in pin.split("=")}

    @property
    def lights(self) -> int:
        return self.neopixels + bool(self.lamp)

    @property
    def seven(self) -> bool:
        """Whether START is a long press of SELECT."""
        return len(self.switches) == 7


def _numbered(prefix: str, *numbers: int) -> str:
    return " ".join(f"{prefix}{number}" for number in numbers)


def _switches(prefix: str, **others: str) -> dict[str, str]:
    return {prefix + name.upper(): name for name in _DIRECTIONS} | others


_PYBADGE = Model(
    SAMD51,
    (160, 128),
    """A0=SPEAKER A1 A2 A3 A4 A5 A6 A7=LIGHT A8=D2 A9=D3 RX=D0 TX=D1 D5 D6 D9 D10 D11 D12
    D7=ACCELEROMETER_INTERRUPT NEOPIXEL=D8 D13=LED SDA SCL SCK MISO MOSI SPEAKER_ENABLE BUTTON_LATCH
    BUTTON_OUT BUTTON_CLOCK TFT_LITE TFT_MOSI TFT_SCK TFT_RST TFT_CS TFT_DC D4""",
    analog=_numbered("A", *range(10)),
    taken="TFT_LITE TFT_MOSI TFT_SCK TFT_RST TFT_CS TFT_DC",
    register=8,
    speaker="A0",
    amplifier="SPEAKER_ENABLE",
    dac="A0 A1",
    neopixels=5,
    cell=("A6", 2, 0),
)
_PICO = _switches("SW_", SW_A="a", SW_B="b", SW_X="select", SW_Y="start")
_UGAME = _switches("BUTTON_", BUTTON_O="a", BUTTON_X="b", BUTTON_Z="select")
BOARDS = {
    "pybadge": _PYBADGE,
    "pygamer": replace(
        _PYBADGE,
        pins=_PYBADGE.pins + "=SD_CS JOYSTICK_X JOYSTICK_Y",
        analog=_PYBADGE.analog + " JOYSTICK_X JOYSTICK_Y",
        register=4,
        stick={"JOYSTICK_X": ("left", "right"), "JOYSTICK_Y": ("up", "down")},
        capacity=8 << 20,
    ),
    "pimoroni_picosystem": Model(
        RP2040,
        (240, 240),
        """TX=GP0 RX=GP1 VBUS_DETECT LCD_RESET LCD_CS LCD_SCLK LCD_MOSI LCD_VSYNC LCD_DC AUDIO
        BACKLIGHT LED_G LED_R LED_B CHARGE_STAT BAT_SENSE """
        + " ".join(_PICO),
        analog="BAT_SENSE",
        taken="LCD_RESET LCD_CS LCD_SCLK LCD_MOSI LCD_DC BACKLIGHT",
        switches=_PICO,
        speaker="AUDIO",
        lamp="LED_R LED_G LED_B",
        cell=("BAT_SENSE", 3, 0),
    ),
    "ugame22": Model(
        RP2040,
        (320, 240),
        "TFT_RST TFT_SCK TFT_MOSI TFT_DC TFT_CS GAIN I2S_DIN I2S_BCLK I2S_LRCLK SDA SCL "
        + " ".join(_UGAME),
        analog="",
        taken="TFT_RST TFT_SCK TFT_MOSI TFT_DC TFT_CS",
        switches=_UGAME,
        speaker="I2S_BCLK I2S_LRCLK I2S_DIN",
        uarts=(),
        backlight=False,
        dimmable=False,
    ),
    "deshipu_ugame_s3": Model(
        ESP32_S3,
        (320, 240),
        """P1 P2 P3 P4 P5 P6 P7 LIGHT BATTERY AUDIO_BCLK AUDIO_LRCLK AUDIO_DATA AUDIO_GAIN TFT_RESET
        TFT_CS TFT_DC TFT_BACKLIGHT TFT_SCK TFT_MOSI """
        + " ".join(_UGAME),
        analog="P3 P4 P5 P6 P7 LIGHT BATTERY",
        taken="TFT_RESET TFT_CS TFT_DC TFT_BACKLIGHT TFT_SCK TFT_MOSI",
        switches=_UGAME,
        speaker="AUDIO_BCLK AUDIO_LRCLK AUDIO_DATA",
        uarts=None,
        cell=("BATTERY", 2, 0),
    ),
    "seeeduino_wio_terminal": Model(
        SAMD51,
        (320, 240),
        """A0=D0 A1=D1 A2=D2 A3=D3 A4=D4 A5=D5 A6=D6 A7=D7 A8=D8 SDA=D9 SCL=D10 D13=LED TX RX MOSI
        SCK MISO CS TFT_MISO TFT_MOSI TFT_SCK TFT_CS TFT_DC TFT_BACKLIGHT TFT_RESET SD_MISO SD_MOSI
        SD_SCK SD_CS SD_DET SWITCH_UP SWITCH_LEFT SWITCH_RIGHT SWITCH_DOWN SWITCH_PRESS BUTTON_1
        BUTTON_2 BUTTON_3 LIGHT BUZZER IR MIC GYROSCOPE_SCL GYROSCOPE_SDA GYROSCOPE_INT DAC0 DAC1
        I2S_LRCLK I2S_SDOUT I2S_SDIN I2S_BCLK RTL_PWR RTL_RXD RTL_TXD RTL_MOSI RTL_CLK RTL_MISO
        RTL_CS RTL_READY RTL_DIR""",
        analog=_numbered("A", *range(9)) + " LIGHT MIC DAC0 DAC1",
        taken="TFT_MOSI TFT_SCK TFT_CS TFT_DC TFT_BACKLIGHT TFT_RESET",
        switches=_switches(
            "SWITCH_", SWITCH_PRESS="a", BUTTON_1="b", BUTTON_2="select", BUTTON_3="start"
        ),
        speaker="BUZZER",
        dac="DAC0 DAC1",
        dimmable=False,
    ),
}
