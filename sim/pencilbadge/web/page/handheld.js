// A badge as a thing to hold: its case, screen, buttons and lights, and the size that suits a room.

import { tag } from "./dom.js";
import { tone } from "./sound.js";

const THUMB = 44, LARGEST_KEY = 62; // px, for a button
const LARGEST_PIXEL = 5;
const NARROW = matchMedia("(width < 600px)"); // where the picture reaches both sides of the page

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
  phone: {
    key: (width, height) => Math.min(width / 7.4, (height - 0.8 * width - 32) / 3),
    around: (key) => [0, 3 * key + 30],
    roomy: (screen, key) => [Math.max(screen.width, 7.2 * key), screen.height + 5 * key + 30],
  },
  // These two have no drawn buttons, but the bar's words, below the picture or beside it.
  below: {
    key: () => THUMB,
    around: () => [0, 132],
    roomy: (screen) => [screen.width, screen.height + 190],
  },
  beside: {
    key: () => THUMB,
    around: () => [150, 20],
    roomy: (screen) => [screen.width + 200, screen.height + 20],
  },
};

// The shape that gives the largest screen in a room of this size, with or without `drawn` buttons.
export function fit({ screen }, width, height, drawn) {
  const upright = NARROW.matches && height > width / 2 ? "phone" : "tall";
  const options = (drawn ? [upright, "wide"] : ["beside", "below"]).map((shape) => {
    const { key: wanted, around, roomy } = SHAPES[shape];
    const key = Math.max(THUMB, Math.floor(Math.min(wanted(width, height), LARGEST_KEY)));
    const [across, down] = around(key);
    const most = Math.min((width - across) / screen.width, (height - down) / screen.height);
    // Uneven pixels show on a monitor, but not on a phone's fine screen.
    const dots = Math.min(most, LARGEST_PIXEL) * devicePixelRatio;
    const fine = NARROW.matches || (devicePixelRatio >= 2 && dots >= 3);
    const pixel = (fine && dots > 0.5 ? dots : Math.max(1, Math.floor(dots))) / devicePixelRatio;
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
  state = {
    screen: "", text: [], row: "", busy: true, held: [], lights: [], brightness: 1,
    // As `Finger.state` gives them, in portable/touch/finger.py.
    words: [], letters: "", aimed: [], tip: "", secret: false, sheet: [], waiting: false, days: null,
  };
  #aim = part("aim");
  #cover = tag("button", { className: "cover" }, tag("b", {}, "No peeking!"), "Tap here if this badge is yours");
  #tip = tag("span", { className: "tip" });
  #words = part("words");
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
        part("picture", this.screen, this.#aim, this.#cover),
        part(
          "trim",
          tag("span", { className: "model" }, tag("b", { className: "number" }, index + 1), board.name),
          this.#tip,
          part("lights", ...this.lights),
          part("speaker"),
        ),
      ),
      part(Object.keys(board.stick).length ? "pad stick" : "pad", ...pad.map((name) => button(name))),
      part("face", ...face.map(labelled)),
      ...small.map(labelled),
      this.#words,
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
    this.#showTouchable(news);
    const { screen, text, row, busy, held, lights, brightness } = Object.assign(this.state, news);
    Object.assign(this.element.dataset, { screen, row });
    Object.assign(this.screen, { ariaLabel: text.join("\n"), ariaBusy: busy });
    this.screen.style.opacity = Math.sqrt(brightness);
    lights.forEach((colour, n) => this.lights[n].style.setProperty("--glow", glow(colour)));
    for (const each of this.case.querySelectorAll("[data-button]")) {
      each.classList.toggle("held", held.includes(each.dataset.button));
    }
    if (!busy && !this.#cover.offsetParent) this.#speak(row ? [...text, `Chosen: ${row}`] : text);
  }

  #showTouchable(news) {
    const before = this.state, { words, letters, aimed, tip, secret, sheet, waiting, days } = { ...before, ...news };
    const announce = (name, detail) => {
      queueMicrotask(() => this.element.dispatchEvent(new CustomEvent(name, { bubbles: true, detail })));
    };
    if (letters !== before.letters) announce("letters");
    for (const day in before.days ? news.days : {}) if (days[day] !== before.days[day]) announce("solved", day);
    if (waiting && !before.waiting) this.cover(true); // its player has had their turn
    this.element.classList.toggle("secret", secret);
    this.#aim.hidden = !aimed.length;
    this.#tip.textContent = tip;
    for (const [element, box] of [[this.#aim, aimed], [this.#cover, sheet]]) {
      ["left", "top", "width", "height"].forEach((side, n) => (element.style[side] = `calc(var(--pixel) * ${box[n] ?? 0})`));
    }
    if (String(words) === String(before.words)) return;
    this.#words.replaceChildren(...words.map(([name, text]) => {
      const made = tag("button", { tabIndex: -1 }, text);
      made.dataset.word = name;
      return made;
    }));
  }

  // The cover is seen only while there is a secret under it, and another badge on the page.
  cover(down) {
    this.element.classList.toggle("covered", down);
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
