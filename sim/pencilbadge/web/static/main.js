// Lays out the desk, and keeps it as the simulator says.

import { Badge } from "./badge.js";
import { BOARDS } from "./boards.js";
import { $, stamp, tag } from "./dom.js";
import { fit } from "./handheld.js";
import { explainKeys, listen } from "./input.js";
import { act, follow } from "./server.js";
import { setSound, soundSwitch, tone } from "./sound.js";

const NOISES = [0, 1 / 1000, 1 / 300, 1 / 100, 1 / 30, 1 / 10];
const LONGEST_LOG = 500;
// In px; they match the style sheets.
const CABLE = 64, LOGS = 316, MARGINS = 32, TOOLS = 84, HEADER_AND_KEYS = 146, LOWEST = 210;

const cables = new Map();
let board;

const desk = {
  badges: [],
  chosen: 0,
  act,
  choose(index) {
    if (index >= this.badges.length) return;
    this.chosen = index;
    this.badges.forEach((badge, n) => badge.element.classList.toggle("chosen", n === index));
    showTranscript();
  },
};

// The largest badges that fit.
function layOut() {
  const count = desk.badges.length;
  const options = [];
  for (const stacked of [false, true]) {
    for (let columns = count; columns > 0; columns--) {
      const rows = Math.ceil(count / columns);
      const gaps = MARGINS + (stacked ? 0 : LOGS) + Math.min(cables.size, columns) * CABLE;
      const across = (document.documentElement.clientWidth - gaps) / columns;
      const down = Math.max((innerHeight - HEADER_AND_KEYS) / rows - TOOLS, LOWEST);
      const size = fit(board, across, down);
      // Logs beside the badges are worth a smaller screen, down to double size.
      const merit = size.most < 1 ? -columns : size.pixel + (!stacked && size.pixel >= 2 ? 9 : 0);
      options.push({ stacked, columns, size, merit });
    }
  }
  const best = options.reduce((a, b) => (b.merit > a.merit ? b : a));
  document.body.classList.toggle("stacked", best.stacked);
  $("badges").style.setProperty("--columns", best.columns);
  for (const badge of desk.badges) badge.handheld.resize(best.size);
}

function build(count, labels) {
  for (let index = 0; index < count; index++) {
    const place = tag("div", { className: "place" });
    desk.badges.push(new Badge(board, index));
    place.append(desk.badges[index].element);
    const label = labels[index];
    if (label) {
      const cable = place.appendChild(stamp("cable"));
      cable.querySelector("b").textContent = label;
      cable.onclick = () => act("cable", label, cable.classList.contains("pulled"));
      cables.set(label, cable);
    }
    $("badges").append(place);
  }
  document.body.classList.toggle("several", count > 1);
  $("noise-control").hidden = count === 1;
  $("link").hidden = !labels.length;
  explainKeys(count);
  $("status").textContent = "";
  desk.choose(0);
  listen(desk);
  layOut();
  addEventListener("resize", layOut);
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

function showTranscript() {
  const { game = "", names, moves = [] } = desk.badges[desk.chosen].state.transcript ?? {};
  const rows = moves
    .filter(([, move, answer]) => move || answer)
    .map(([seat, move, answer]) => line(bold(names[seat - 1] || seat), move, tag("i", {}, answer)));
  $("game").textContent = game;
  write($("transcript"), () => $("transcript").replaceChildren(...rows));
}

const append = (id, ...parts) => write($(id), () => $(id).append(line(...parts)));

const EVENTS = {
  console(badge, text) {
    append("console", desk.badges.length > 1 ? bold(`badge ${badge + 1}:`) : "", text);
  },
  frame: (wire, ms, text) => append("frames", bold(`${(ms / 1000).toFixed(2)} ${wire}`), text),
  reloaded: (files) => append("console", `Reloaded: ${files}`),
  tone(badge, ms, hertz, volume) {
    desk.badges[badge].handheld.show({ sounding: hertz > 0 });
    tone(badge, ms, hertz, volume);
  },
};

function update(change) {
  if (!change.badges) return;
  board ??= BOARDS[change.badges[0].board];
  if (!desk.badges.length) build(change.badges.length, Object.keys(change.cables));
  change.badges.forEach((news, n) => Object.keys(news).length && desk.badges[n].update(news));
  if (change.badges[desk.chosen].transcript) showTranscript();
  for (const [label, plugged] of Object.entries(change.cables ?? {})) {
    cables.get(label).classList.toggle("pulled", !plugged);
    cables.get(label).querySelector("span").textContent = plugged ? "pull" : "plug in";
  }
  if ("noise" in change) {
    $("noise").value = NOISES.findLastIndex((share) => share <= change.noise);
    $("noise-text").value = change.noise ? `1 byte in ${Math.round(1 / change.noise)}` : "none";
  }
  for (const [kind, ...details] of change.events) EVENTS[kind](...details);
}

$("noise").oninput = () => act("noise", NOISES[$("noise").value]);
soundSwitch($("sound"));

follow(update, () => {
  document.body.classList.add("lost");
  $("status").textContent = "The simulator has stopped. Start it again, and this page comes back.";
  setSound(false);
});
