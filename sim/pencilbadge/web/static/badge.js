// One badge on the page, with the tools beneath it.

import { download, stamp } from "./dom.js";
import { Handheld } from "./handheld.js";
import { act } from "./server.js";

const save = (name) => download(name, `pencil${name}`);

export class Badge {
  state = {};

  constructor(board, index) {
    this.element = stamp("badge");
    this.element.dataset.index = index;
    this.handheld = new Handheld(board, index, "img");
    this.element.prepend(this.handheld.element);
    const tools = {
      power: () => act("power", index, !this.state.power),
      reset: () => act("reset", index, true),
      computer: () => act("computer", index, !this.state.computer),
      eject: () => act("eject", index, true),
      write: () => act("write", index, true),
      screenshot: () => save(`badge-${index + 1}.png`),
      record: async () => {
        const finished = this.state.recording;
        await act("record", index, !finished);
        if (finished) save(`badge-${index + 1}.gif`);
      },
    };
    for (const [name, use] of Object.entries(tools)) this.tool(name).onclick = use;
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  tool(name) {
    return this.find(`[data-tool="${name}"]`);
  }

  update(change) {
    const state = Object.assign(this.state, change);
    const { screen } = this.handheld;
    if (change.frame) screen.src = `data:image/png;base64,${change.frame}`;
    screen.alt = state.text.join("\n");
    this.element.dataset.screen = state.screen;
    this.find(".model").title = `Its drive is ${state.drive}`;
    this.handheld.show(state);
    this.tool("power").setAttribute("aria-pressed", state.power);
    this.tool("computer").setAttribute("aria-pressed", state.computer);
    this.tool("eject").hidden = !state.mounted;
    this.tool("write").hidden = !state.writable;
    this.tool("record").setAttribute("aria-pressed", state.recording);
    this.tool("record").textContent = state.recording ? "Save GIF" : "Record GIF";
  }
}
