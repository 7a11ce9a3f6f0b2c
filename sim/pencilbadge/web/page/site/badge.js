// A badge whose firmware runs in this browser, in a worker, on its part of the storage.

import { choose } from "../badges.js";
import { closeDialogs, notice } from "../dialogs.js";
import { Handheld } from "../handheld.js";
import { OWN_FILES, storage } from "./storage.js";
import { runtime } from "./tasks.js";

export class BrowserBadge extends Handheld {
  link = ""; // as JSON, until the badge has followed it and has no question about it
  onfollowed = () => {};
  #worker;
  #onsent;
  #held = new Set();
  #presses; // holds, releases and touches that have been sent to the worker
  #working = false; // whether the firmware said that it is busy

  // `onsent` is given this badge, and the bytes that it has written to its cable.
  constructor(board, index, onsent) {
    super(board, index);
    this.folder = index ? `${index + 1}/` : "";
    this.#onsent = onsent;
    storage.addEventListener("change", ({ detail: [name, data] }) => {
      if (OWN_FILES.test(name)) this.send("file", name, data);
      // Otherwise its next save would bring back a file that the owner has removed.
      if (!data && name.startsWith(`${this.folder}damaged-`)) this.send("file", name.slice(this.folder.length), null);
    });
  }

  // `restart` is what the firmware left, if it asked for this.
  switchOn(restart) {
    this.switchOff();
    const saves = storage.names(new RegExp(`^${this.folder}(pencilbadge|damaged-\\d+)\\.sav$`));
    const files = [
      ...storage.names(OWN_FILES).map((name) => [name, storage.files.get(name)]),
      ...saves.map((name) => [name.slice(this.folder.length), storage.files.get(name)]),
    ];
    this.#presses = 0;
    this.#worker = new Worker(new URL("badge-worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message = "a part of the page could not be loaded" }) => {
      this.switchOff();
      const text = `The badge has stopped: ${message.trim().split("\n").pop()}`;
      notice("failure", text, "Start again", () => location.reload());
    };
    this.#worker.postMessage({ runtime, board: this.board, files, ...restart });
    if (this.link) this.send("follow", this.link);
  }

  switchOff() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.show({ screen: "", busy: true, presses: 0 });
    this.play(Date.now(), 0, 0);
  }

  send(...action) {
    this.#worker?.postMessage(action);
  }

  // `detail` is a button's name, or an event for portable/touch/finger.py.
  press(action, detail) {
    if (action !== "touch") this.#held[action === "hold" ? "add" : "delete"](detail);
    this.show({ held: [...this.#held], busy: true });
    this.#presses++;
    this.send(action, detail);
  }

  // Go to a match, a puzzle or a game's set-up: see guest/links.py.
  follow(link) {
    closeDialogs();
    choose(this.index);
    this.link = JSON.stringify(link);
    this.send("follow", this.link);
  }

  #hear(news) {
    if (news.sent) return this.#onsent(this, news.sent);
    if (news.tone) return this.play(news.at, ...news.tone);
    for (const [name, data] of news.saves ?? []) storage.set(this.folder + name, data);
    if (news.followed === this.link) {
      this.link = "";
      this.onfollowed();
    }
    if (news.frame) this.screen.getContext("2d").putImageData(new ImageData(news.frame, this.screen.width), 0, 0);
    this.#working = news.busy ?? this.#working;
    this.show({ ...news, busy: this.#working || (news.presses ?? this.state.presses) < this.#presses });
    if (news.restart) this.switchOn(news.restart);
  }
}
