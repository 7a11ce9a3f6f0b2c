// Shows the simulator's badges, with their tools, cables and logs.

import { badges, chosen, showBadges } from "../badges.js";
import { BOARDS } from "../boards.js";
import { notice } from "../dialogs.js";
import { $, download, stamp, tag } from "../dom.js";
import { Handheld } from "../handheld.js";
import { listen } from "../input.js";
import { setSound } from "../sound.js";
import { act, follow } from "./server.js";

const NOISES = [0, 1 / 1000, 1 / 300, 1 / 100, 1 / 30, 1 / 10];
const LONGEST_LOG = 500;
const CABLE = 40, TOOLS = 84; // px, as in style.css

class SimulatedBadge extends Handheld {
  #picture = new Image();

  constructor(board, index) {
    super(board, index);
    this.element.append(stamp("tools"), stamp("cable"));
    this.#picture.onload = () => this.screen.getContext("2d").drawImage(this.#picture, 0, 0);
    const { state } = this;
    const save = (ending) => download(`badge-${index + 1}.${ending}`, `pencilbadge-${index + 1}.${ending}`);
    const tools = {
      power: () => act("power", index, !state.power),
      reset: () => act("reset", index, true),
      computer: () => act("computer", index, !state.computer),
      eject: () => act("eject", index, true),
      write: () => act("write", index, true),
      ring: () => act("ring", index, state.ring === "outside"),
      cable: () => act("cable", index, !state.cable.plugged),
      screenshot: () => save("png"),
      async record() {
        const finished = state.recording;
        await act("record", index, !finished);
        if (finished) save("gif");
      },
    };
    for (const [name, use] of Object.entries(tools)) this.#tool(name).onclick = use;
  }

  #tool(name) {
    return this.element.querySelector(`[data-tool="${name}"]`);
  }

  update(news) {
    this.show(news);
    if (news.png) this.#picture.src = `data:image/png;base64,${news.png}`;
    const { drive, power, computer, mounted, writable, recording, ring, cable } = this.state;
    this.element.querySelector(".model").title = `Its drive is ${drive}`;
    this.#tool("power").ariaPressed = power;
    this.#tool("computer").ariaPressed = computer;
    this.#tool("eject").hidden = !mounted;
    this.#tool("write").hidden = !writable;
    this.#tool("record").ariaPressed = recording;
    this.#tool("record").textContent = recording ? "Save GIF" : "Record GIF";
    this.#tool("ring").hidden = ring === "needed";
    this.#tool("ring").textContent = ring === "outside" ? "Put back in the ring" : "Join up the rest";
    this.element.classList.toggle("outside", ring === "outside");
    this.#tool("cable").classList.toggle("absent", !cable);
    this.#tool("cable").classList.toggle("pulled", !cable?.plugged);
    this.#tool("cable").querySelector("b").textContent = cable?.label;
    this.#tool("cable").querySelector("span").textContent = cable?.plugged ? "pull" : "plug in";
  }
}

function begin(states) {
  const linked = states.some((state) => state.cable);
  const made = states.map((state, index) => new SimulatedBadge(BOARDS[state.board], index));
  showBadges(made, { beside: linked ? CABLE : 0, below: TOOLS });
  document.body.classList.toggle("linked", linked);
  document.querySelector("nav").inert = false;
  listen(act);
}

// Follows the end of a log, unless the reader has scrolled up.
function write(log, change) {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
  change();
  while (log.childElementCount > LONGEST_LOG) log.firstChild.remove();
  if (atEnd) log.scrollTop = log.scrollHeight;
}

const line = (...parts) => tag("div", {}, ...parts);
const bold = (text) => tag("b", {}, text);
const append = (id, ...parts) => write($(id), () => $(id).append(line(...parts)));

function showTranscript() {
  const { game = "", names, moves = [] } = badges[chosen].state.transcript ?? {};
  const rows = moves
    .filter(([, move, answer]) => move || answer)
    .map(([seat, move, answer]) => line(bold(names[seat - 1] || seat), move, tag("i", {}, answer)));
  $("game").textContent = game;
  write($("transcript"), () => $("transcript").replaceChildren(...rows));
}

const EVENTS = {
  console: (index, text) => append("console", badges.length > 1 ? bold(`badge ${index + 1}:`) : "", text),
  frame: (wire, ms, text) => append("frames", bold(`${(ms / 1000).toFixed(2)} ${wire}`), text),
  reloaded: (files) => append("console", `Reloaded: ${files}`),
  tone: (index, ...tone) => badges[index].play(...tone),
};

function update(change) {
  if (!change.badges) return;
  if (!badges.length) begin(change.badges);
  change.badges.forEach((news, n) => Object.keys(news).length && badges[n].update(news));
  if (change.badges[chosen].transcript) showTranscript();
  if ("noise" in change) {
    $("noise").value = NOISES.findLastIndex((share) => share <= change.noise);
    $("noise-text").value = change.noise ? `1 byte in ${Math.round(1 / change.noise)}` : "none";
  }
  for (const [kind, ...details] of change.events) EVENTS[kind](...details);
}

$("badges").addEventListener("choose", showTranscript);
$("noise").oninput = () => act("noise", NOISES[$("noise").value]);
follow(update, () => {
  document.body.classList.add("stopped");
  notice("stopped", "The simulator has stopped. Start it again, and this page comes back.");
  setSound(false);
});
