// One badge on the page, with the tools beneath it.

import { act } from "./server.js";

const MODELS = { pybadge: "PyBadge", pygamer: "PyGamer" };

export const stamp = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

function download(name) {
  Object.assign(document.createElement("a"), { href: name, download: `pencil${name}` }).click();
}

// The firmware keeps its NeoPixels dim because they dazzle; a monitor needs them brighter.
function glow(colour) {
  const peak = Math.max(...colour);
  const gain = (170 + peak / 3) / peak;
  return peak ? `rgb(${colour.map((part) => Math.round(part * gain))})` : "";
}

export class Badge {
  state = {};

  constructor(index) {
    this.element = stamp("badge");
    this.element.dataset.index = index;
    this.find(".number").textContent = index + 1;
    const tools = {
      power: () => act("power", index, !this.state.power),
      reset: () => act("reset", index, true),
      computer: () => act("computer", index, !this.state.computer),
      eject: () => act("eject", index, true),
      write: () => act("write", index, true),
      screenshot: () => download(`badge-${index + 1}.png`),
      record: async () => {
        const finished = this.state.recording;
        await act("record", index, !finished);
        if (finished) download(`badge-${index + 1}.gif`);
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
    const screen = this.find(".screen");
    if (change.frame) screen.src = `data:image/png;base64,${change.frame}`;
    screen.alt = state.text.join("\n");
    screen.style.opacity = Math.sqrt(state.brightness);
    this.element.dataset.screen = state.screen;
    this.element.classList.add(state.board);
    this.find(".model").textContent = MODELS[state.board];
    this.find(".model").title = `Its drive is ${state.drive}`;
    this.element.querySelectorAll(".lights i").forEach((light, n) => {
      light.style.setProperty("--glow", glow(state.lights[n]));
    });
    for (const button of this.element.querySelectorAll("[data-button]")) {
      button.classList.toggle("held", state.held.includes(button.dataset.button));
    }
    this.tool("power").setAttribute("aria-pressed", state.power);
    this.tool("computer").setAttribute("aria-pressed", state.computer);
    this.tool("eject").hidden = !state.mounted;
    this.tool("write").hidden = !state.writable;
    this.tool("record").setAttribute("aria-pressed", state.recording);
    this.tool("record").textContent = state.recording ? "Save GIF" : "Record GIF";
  }
}
