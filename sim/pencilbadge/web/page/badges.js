// The badges on the page: which of them the keyboard plays, and how they share the room.

import { $ } from "./dom.js";
import { fit } from "./handheld.js";
import { showLegend } from "./keys.js";
import { toggle } from "./preferences.js";

const GAP = 24; // px between badges, as in style.css
const LOWEST = 210; // px; the page scrolls before a badge is made lower

export let badges = []; // each is a Handheld
export let chosen = 0;
let rules, room, drawn;

// On a phone the picture itself is touched, so its room is not spent on a pad.
const PHONE = matchMedia("(pointer: coarse) and ((width < 600px) or (height < 500px))");

export function choose(index) {
  if (index >= badges.length) return;
  chosen = index;
  badges.forEach((badge, n) => {
    badge.element.classList.toggle("chosen", n === index);
    badge.cover(n !== index);
  });
  showLegend(badges[index], badges.length);
  $("swap").textContent = `To badge ${((index + 1) % badges.length) + 1}`;
  $("badges").dispatchEvent(new Event("choose"));
}

// Each badge needs px `beside` and `below` it. Badges that would be magnified less than `smallest`
// are shown one at a time.
export function showBadges(handhelds, { beside = 0, below = 0, smallest = 0 }) {
  [badges, rules] = [handhelds, { beside, below, smallest }];
  $("badges").replaceChildren(...badges.map((badge) => badge.element));
  document.body.classList.toggle("several", badges.length > 1);
  choose(0);
  layOut();
}

function grid(columns, rows) {
  const width = (room.width + GAP) / columns - GAP - rules.beside;
  const height = (room.height + GAP) / rows - GAP - rules.below;
  const size = fit(badges[0].board, width, Math.max(height, LOWEST), drawn);
  return { columns, size, merit: size.most < 1 ? -columns : size.pixel };
}

function layOut() {
  if (!room || !badges.length) return;
  const grids = badges.map((_, n) => grid(n + 1, Math.ceil(badges.length / (n + 1))));
  const together = grids.reduce((a, b) => (b.merit >= a.merit ? b : a));
  const byTurns = badges.length > 1 && together.size.most < rules.smallest;
  const { columns, size } = byTurns ? grid(1, 1) : together;
  document.body.classList.toggle("by-turns", byTurns);
  $("badges").style.setProperty("--columns", columns);
  for (const badge of badges) badge.resize(size);
}

new ResizeObserver(([{ contentRect }]) => {
  room = contentRect;
  layOut();
}).observe($("badges"));
$("badges").addEventListener("letters", () => showLegend(badges[chosen], badges.length));
toggle("drawn", !PHONE.matches, (on) => {
  drawn = on;
  layOut();
});
toggle("covers", true, (on) => document.body.classList.toggle("covering", on));
$("swap").onclick = () => choose((chosen + 1) % badges.length);
