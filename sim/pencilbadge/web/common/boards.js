// All that the pages know of a board. `id` is CircuitPython's.

const SAMD = {
  screen: { width: 160, height: 128 },
  lights: 5,
  // Where the buttons go: each group is a part of handheld.css.
  buttons: { pad: ["up", "left", "right", "down"], face: ["b", "a"], small: ["select", "start"] },
  pins: "BUTTON_CLOCK BUTTON_OUT BUTTON_LATCH SPEAKER SPEAKER_ENABLE NEOPIXEL TX RX".split(" "),
};

// `register` is the buttons by key number, and `stick` those at the two ends of each analog pin.
export const BOARDS = {
  pybadge: {
    ...SAMD,
    id: "pybadge",
    name: "PyBadge",
    register: ["b", "a", "start", "select", "right", "down", "up", "left"],
    stick: {},
  },
  pygamer: {
    ...SAMD,
    id: "pygamer",
    name: "PyGamer",
    register: ["b", "a", "start", "select"],
    stick: { JOYSTICK_X: ["left", "right"], JOYSTICK_Y: ["up", "down"] },
  },
};
