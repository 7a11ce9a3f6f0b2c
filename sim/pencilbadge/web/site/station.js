// One badge on the page: its handheld, its worker, and its part of the drive.

import { tag } from "./dom.js";
import { drive } from "./drive.js";
import { Handheld } from "./handheld.js";
import { beside, kit } from "./kit.js";
import { tone } from "./sound.js";

// The badges share these. Each has saves of its own: the first's at the top, the second's in "2/".
export const OWN_FILES = /^(words|tracks)\//;

export class Station {
  onsent = () => {};
  #worker;
  #held = new Set();
  #presses; // holds and releases that have been sent
  #state;
  #spoken = [];

  constructor(board, index, onfailure) {
    Object.assign(this, { board, index, onfailure, folder: index ? `${index + 1}/` : "" });
    this.handheld = new Handheld(board, index, "canvas");
    this.voice = tag("div", { className: "unseen", ariaLive: "polite", ariaAtomic: "true" });
    this.element = tag("div", { className: "station" }, this.handheld.element, this.voice);
    this.element.dataset.index = index;
    drive.addEventListener("change", ({ detail }) => OWN_FILES.test(detail[0]) && this.send("file", ...detail));
  }

  // `restart` is what the firmware left, if it asked for this.
  switchOn(restart) {
    this.switchOff();
    const saves = drive.names(new RegExp(`^${this.folder}(pencilbadge|damaged-\\d+)\\.sav$`));
    const files = [
      ...drive.names(OWN_FILES).map((name) => [name, drive.files.get(name)]),
      ...saves.map((name) => [name.slice(this.folder.length), drive.files.get(name)]),
    ];
    this.#presses = 0;
    this.#state = { text: [], row: "", presses: 0 };
    this.#worker = new Worker(beside("badge-worker.js"), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => {
      this.switchOff();
      this.onfailure(event.message);
    };
    this.#worker.postMessage({ kit, board: this.board, files, ...restart });
  }

  switchOff() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.element.dataset.screen = "";
    tone(this.index, Date.now(), 0, 0);
  }

  send(...action) {
    this.#worker?.postMessage(action);
  }

  press(action, button) {
    this.#held[action === "hold" ? "add" : "delete"](button);
    this.handheld.show({ held: [...this.#held] });
    this.handheld.screen.ariaBusy = true;
    this.#presses++;
    this.send(action, button);
  }

  #hear(news) {
    const { screen } = this.handheld;
    if (news.sent) return this.onsent(news.sent);
    if (news.tone) {
      this.handheld.show({ sounding: news.tone[0] > 0 });
      return tone(this.index, news.at, ...news.tone);
    }
    if (news.saves) drive.change(...news.saves.map(([name, data]) => [this.folder + name, data]));
    if (news.frame) screen.getContext("2d").putImageData(new ImageData(news.frame, screen.width), 0, 0);
    this.handheld.show(news);
    const state = Object.assign(this.#state, news);
    this.element.dataset.screen = state.screen;
    this.element.dataset.row = state.row;
    screen.ariaLabel = state.text.join("\n");
    const busy = state.busy || state.presses < this.#presses;
    screen.ariaBusy = busy;
    if (!busy) this.#speak(state);
    if (news.restart) this.switchOn(news.restart);
  }

  // A screen reader is told what is new on the screen, and which row of a menu is chosen.
  #speak({ text, row }) {
    const lines = row ? [...text, `Chosen: ${row}`] : text;
    const fresh = lines.filter((line) => !this.#spoken.includes(line));
    if (fresh.length) this.voice.textContent = fresh.join("\n");
    this.#spoken = lines;
  }
}
