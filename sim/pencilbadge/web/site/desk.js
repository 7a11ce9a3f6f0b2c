// The badges on the page, and the ring that joins them to each other and to a serial port.

import { BOARDS } from "./boards.js";
import { $, tag } from "./dom.js";
import { fit } from "./handheld.js";
import { explainKeys } from "./input.js";
import { notice } from "./panels.js";
import { Station } from "./station.js";

const wanted = new URLSearchParams(location.search).get("board");
const board = Object.hasOwn(BOARDS, wanted) ? BOARDS[wanted] : BOARDS.pybadge;
const GAP = 36; // px between two badges, as in site.css
const SMALLEST_PAIR = 2; // px to a pixel; below that, the badges take turns to be seen

function failed(cause = "a part of the page could not be loaded") {
  notice("failure", `The badge has stopped: ${cause.trim().split("\n").pop()}`, "Start again", () => location.reload());
}

const stations = [0, 1].map((index) => new Station(board, index, failed));

export const desk = {
  badges: stations.slice(0, 1),
  chosen: 0,
  port: undefined, // what takes bytes to a real badge, while one is joined

  act: (action, index, button) => stations[index].press(action, button),

  choose(index) {
    if (index >= this.badges.length) return;
    this.chosen = index;
    stations.forEach((station, n) => station.element.classList.toggle("chosen", n === index));
    $("swap").textContent = `To badge ${2 - index}`;
  },

  // Each passes its bytes to the next, and the last to the first.
  pass(from, bytes) {
    const ring = [...this.badges, ...(this.port ? [this.port] : [])];
    if (ring.length > 1) ring[(ring.indexOf(from) + 1) % ring.length].send("receive", bytes);
  },

  // To the first badge: see guest/links.py.
  follow(link) {
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    this.choose(0);
    stations[0].send("follow", link);
  },

  seat(count) {
    this.badges = stations.slice(0, count);
    $("badges").replaceChildren(...this.badges.map((station) => station.element));
    document.body.classList.toggle("several", count > 1);
    explainKeys(count);
    this.choose(0);
    layOut();
  },

  pair(on) {
    this.seat(on ? 2 : 1);
    if (on) stations[1].switchOn();
    else stations[1].switchOff();
  },
};

for (const station of stations) station.onsent = (bytes) => desk.pass(station, bytes);

function layOut() {
  const { clientWidth: width, clientHeight: height } = $("badges");
  const pair = desk.badges.length > 1 && fit(board, (width - GAP) / 2, height);
  const both = pair && pair.most >= SMALLEST_PAIR;
  document.body.classList.toggle("by-turns", pair && !both);
  for (const station of stations) station.handheld.resize(both ? pair : fit(board, width, height));
}

new ResizeObserver(layOut).observe($("badges"));
$("board").append(...Object.values(BOARDS).map(({ id, name }) => tag("option", { value: id, selected: id === board.id }, name)));
$("board").onchange = () => (location.search = new URLSearchParams({ board: $("board").value }));
$("swap").onclick = () => desk.choose(1 - desk.chosen);
