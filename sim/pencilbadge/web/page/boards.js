// All that the pages know of a board, by CircuitPython's id for it.

const WAYS = ["up", "left", "right", "down"];
const ways = (prefix) => Object.fromEntries(WAYS.map((way) => [prefix + way.toUpperCase(), way]));

const PLAIN = {
  screen: { width: 320, height: 240 },
  lights: 0,
  // Where the buttons go: each group is a part of handheld.css.
  buttons: { pad: WAYS, face: ["b", "a"], small: ["select", "start"] },
  labels: {}, // what is written on a button, if not its job
  register: [], // the buttons on a shift register, by key number
  switches: {}, // the button on each pin
  stick: {}, // the buttons at the two ends of each analog pin
  cell: {}, // the share of the battery's voltage at a pin
  lamp: [], // the pins of one red, green and blue LED
};
const SAMD = {
  ...PLAIN,
  screen: { width: 160, height: 128 },
  lights: 5,
  cell: { A6: 1 / 2 },
  pins: "BUTTON_CLOCK BUTTON_OUT BUTTON_LATCH SPEAKER SPEAKER_ENABLE NEOPIXEL TX RX",
};
const PICO = {
  ...PLAIN,
  labels: { select: "X", start: "Y" },
  switches: { ...ways("SW_"), SW_A: "a", SW_B: "b", SW_X: "select", SW_Y: "start" },
  cell: { BAT_SENSE: 1 / 3 },
  pins: "AUDIO TX RX",
};
const UGAME = {
  ...PLAIN,
  buttons: { ...PLAIN.buttons, small: ["select"] },
  labels: { a: "O", b: "X", select: "Z" },
  switches: { ...ways("BUTTON_"), BUTTON_O: "a", BUTTON_X: "b", BUTTON_Z: "select" },
};

export const BOARDS = {
  pybadge: { ...SAMD, name: "PyBadge", register: ["b", "a", "start", "select", "right", "down", "up", "left"] },
  pygamer: {
    ...SAMD,
    name: "PyGamer",
    register: ["b", "a", "start", "select"],
    stick: { JOYSTICK_X: ["left", "right"], JOYSTICK_Y: ["up", "down"] },
  },
  pimoroni_picosystem: {
    ...PICO,
    name: "PicoSystem",
    screen: { width: 240, height: 240 },
    lights: 1,
    lamp: ["LED_R", "LED_G", "LED_B"],
  },
  ugame22: { ...UGAME, name: "µGame 22", pins: "I2S_BCLK I2S_LRCLK I2S_DIN", alwaysLit: true },
  deshipu_ugame_s3: { ...UGAME, name: "µGame S3", cell: { BATTERY: 1 / 2 }, pins: "AUDIO_BCLK AUDIO_LRCLK AUDIO_DATA" },
  seeeduino_wio_terminal: {
    ...PLAIN,
    name: "Wio Terminal",
    labels: { a: "O", b: "1", select: "2", start: "3" },
    switches: { ...ways("SWITCH_"), SWITCH_PRESS: "a", BUTTON_1: "b", BUTTON_2: "select", BUTTON_3: "start" },
    pins: "BUZZER TX RX",
  },
};
for (const [id, board] of Object.entries(BOARDS)) board.id = id;
