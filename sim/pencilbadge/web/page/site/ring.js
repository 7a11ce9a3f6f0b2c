// The site's badges, and the ring that joins them to each other and to a serial port.

import { badges, showBadges } from "../badges.js";
import { BOARDS } from "../boards.js";
import { $, tag } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { BrowserBadge } from "./badge.js";
import { SECOND_BADGE, storage } from "./storage.js";

const SMALLEST_PAIR = 2; // px to a pixel; below that, the badges take turns to be seen

const wanted = new URLSearchParams(location.search).get("board") ?? recall("board");
const board = Object.hasOwn(BOARDS, wanted) ? BOARDS[wanted] : BOARDS.pybadge;

export const ring = {
  port: undefined, // what takes bytes to a real badge, while one is joined
  room: undefined, // what takes a slot and its bytes, while the page is in a room
  sentAt: -Infinity, // when the first badge last used its cable

  // Each passes its bytes to the next, and the last to the first.
  pass(from, bytes) {
    if (from === first) ring.sentAt = performance.now();
    if (ring.room) return ring.room(slots().indexOf(from), bytes);
    const members = [...badges, ...(ring.port ? [ring.port] : [])];
    if (members.length > 1) members[(members.indexOf(from) + 1) % members.length].send("receive", bytes);
  },

  // In a room, it is the room that says whose bytes these are.
  receive: (slot, bytes) => slots()[slot]?.send("receive", bytes),
};

const slots = () => [...bothBadges, ring.port];

export const bothBadges = [0, 1].map((index) => new BrowserBadge(board, index, ring.pass));
const [first, second] = bothBadges;

export function showSecondBadge(shown) {
  showBadges(shown ? bothBadges : [first], { smallest: SMALLEST_PAIR });
  $("pair").ariaPressed = shown;
  if (shown !== storage.files.has(SECOND_BADGE)) storage.set(SECOND_BADGE, shown ? Uint8Array.of(1) : null);
  if (shown) second.switchOn();
  else second.switchOff();
}

$("pair").onclick = () => {
  showSecondBadge(badges.length === 1);
  $("linking").close();
};
$("board").append(...Object.values(BOARDS).map(({ id, name }) => tag("option", { value: id, selected: id === board.id }, name)));
$("board").onchange = () => {
  remember("board", $("board").value);
  location.search = new URLSearchParams({ board: $("board").value });
};
