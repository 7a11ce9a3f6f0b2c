// A badge as a thing to hold: its case, screen, buttons and lights, and the size that suits a room.

import { tag } from "./dom.js";

const THUMB = 44, LARGEST_KEY = 62; // px, for a button
const LARGEST_PIXEL = 5;

// What goes round the screen, in px, for buttons of a size. These match handheld.css.
const SHAPES = {
  tall: {
    key: (width, height) => Math.min(width / 7.2, height / 12),
    around: (key) => [28, 4.75 * key + 78],
    roomy: (screen, key) => [Math.max(screen.width + 60, 7.2 * key), screen.height + 6.8 * key + 78],
  },
  wide: {
    key: (width, height) => Math.min(width / 17, height / 6),
    around: (key) => [6 * key + 44, 58],
    roomy: (screen, key) => [screen.width + 9.4 * key + 44, Math.max(screen.height + 96, 6 * key)],
  },
};

// The shape that gives the largest screen in a room of this size.
export function fit({ screen }, width, height) {
  const options = Object.entries(SHAPES).map(([shape, { key: wanted, around, roomy }]) => {
    const key = Math.max(THUMB, Math.floor(Math.min(wanted(width, height), LARGEST_KEY)));
    const [across, down] = around(key);
    const most = Math.min((width - across) / screen.width, (height - down) / screen.height);
    // Uneven pixels show on a monitor, but not on a phone's fine screen.
    const dots = Math.min(most, LARGEST_PIXEL) * devicePixelRatio;
    const pixel = Math.max(1, devicePixelRatio >= 2 && dots >= 3 ? dots : Math.floor(dots)) / devicePixelRatio;
    const glass = { width: pixel * screen.width, height: pixel * screen.height };
    const [wide, high] = roomy(glass, key);
    return {
      shape, key, pixel, most,
      width: Math.max(Math.min(wide, width), glass.width + across, 6.2 * key),
      height: Math.max(Math.min(high, height), glass.height + down, 4.5 * key),
    };
  });
  const merit = (each) => each.pixel + Math.min(each.most, LARGEST_PIXEL) / 100;
  return options.reduce((a, b) => (merit(b) >= merit(a) ? b : a));
}

// The firmware keeps its NeoPixels dim because they dazzle; a monitor needs them brighter.
function glow(colour) {
  const peak = Math.max(...colour);
  const gain = (170 + peak / 3) / peak;
  return peak ? `rgb(${colour.map((part) => Math.round(part * gain))})` : "";
}

const part = (className, ...children) => tag("div", { className }, ...children);

function button(name, label = "") {
  const made = tag("button", { tabIndex: -1, ariaLabel: name }, label);
  made.dataset.button = name;
  return made;
}

export class Handheld {
  // `kind` is the screen's element: an img or a canvas.
  constructor(board, index, kind) {
    const { pad, face, small } = board.buttons;
    const labelled = (name) => button(name, board.labels[name] ?? name.toUpperCase());
    this.screen = tag(kind, { className: "screen", draggable: false, role: "img", ...board.screen });
    this.lights = Array.from({ length: board.lights }, () => tag("i"));
    this.element = part(
      "badge",
      part(
        "glass",
        this.screen,
        part(
          "trim",
          tag("span", { className: "model" }, tag("b", { className: "number" }, index + 1), board.name),
          part("lights", ...this.lights),
          part("speaker"),
        ),
      ),
      part(Object.keys(board.stick).length ? "pad stick" : "pad", ...pad.map((name) => button(name))),
      part("face", ...face.map(labelled)),
      ...small.map(labelled),
    );
    this.element.dataset.paint = index % 4;
    for (const [side, length] of Object.entries(board.screen)) {
      this.element.style.setProperty(`--screen-${side}`, length);
    }
  }

  resize({ shape, ...lengths }) {
    this.element.dataset.shape = shape;
    for (const name of ["key", "pixel", "width", "height"]) {
      this.element.style.setProperty(`--${name}`, `${lengths[name]}px`);
    }
  }

  // Any of these may be left out.
  show({ lights, brightness, held, sounding }) {
    lights?.forEach((colour, n) => this.lights[n].style.setProperty("--glow", glow(colour)));
    if (brightness !== undefined) this.screen.style.opacity = Math.sqrt(brightness);
    if (sounding !== undefined) this.element.classList.toggle("sounding", sounding);
    for (const each of held ? this.element.querySelectorAll("[data-button]") : []) {
      each.classList.toggle("held", held.includes(each.dataset.button));
    }
  }
}
