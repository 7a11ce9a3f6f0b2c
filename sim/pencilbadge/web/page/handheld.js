// A badge as a thing to hold: its case, screen, buttons and lights, and the size that suits a room.

import { tag } from "./dom.js";
import { tone } from "./sound.js";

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
  state = { screen: "", text: [], row: "", busy: true, held: [], lights: [], brightness: 1 };
  #spoken = [];

  constructor(board, index) {
    Object.assign(this, { board, index });
    const { pad, face, small } = board.buttons;
    const labelled = (name) => button(name, board.labels[name] ?? name.toUpperCase());
    this.screen = tag("canvas", { className: "screen", role: "img", ...board.screen });
    this.lights = Array.from({ length: board.lights }, () => tag("i"));
    this.voice = tag("div", { className: "unseen", ariaLive: "polite", ariaAtomic: "true" });
    this.case = part(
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
    this.case.dataset.paint = index % 4;
    this.element = part("place", this.case, this.voice);
    this.element.dataset.index = index;
    for (const [side, length] of Object.entries(board.screen)) {
      this.element.style.setProperty(`--screen-${side}`, length);
    }
  }

  resize({ shape, ...lengths }) {
    this.case.dataset.shape = shape;
    for (const name of ["key", "pixel", "width", "height"]) {
      this.element.style.setProperty(`--${name}`, `${lengths[name]}px`);
    }
  }

  // `news` has those parts of the state that have changed.
  show(news) {
    const { screen, text, row, busy, held, lights, brightness } = Object.assign(this.state, news);
    Object.assign(this.element.dataset, { screen, row });
    Object.assign(this.screen, { ariaLabel: text.join("\n"), ariaBusy: busy });
    this.screen.style.opacity = Math.sqrt(brightness);
    lights.forEach((colour, n) => this.lights[n].style.setProperty("--glow", glow(colour)));
    for (const each of this.case.querySelectorAll("[data-button]")) {
      each.classList.toggle("held", held.includes(each.dataset.button));
    }
    if (!busy) this.#speak(row ? [...text, `Chosen: ${row}`] : text);
  }

  // A screen reader is told only the lines that are new.
  #speak(lines) {
    const fresh = lines.filter((line) => !this.#spoken.includes(line));
    if (fresh.length) this.voice.textContent = fresh.join("\n");
    this.#spoken = lines;
  }

  play(ms, hertz, volume) {
    this.case.classList.toggle("sounding", hertz > 0);
    tone(this.index, ms, hertz, volume);
  }
}
