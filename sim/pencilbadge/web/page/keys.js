// What each key of the keyboard does on a badge, and the legend that says so.

import { $, tag } from "./dom.js";

const ARROWS = { ArrowLeft: "left", ArrowUp: "up", ArrowDown: "down", ArrowRight: "right" };
const USUAL = {
  A: "a", X: "a", " ": "a",
  B: "b", Z: "b", Escape: "b", Backspace: "b",
  Enter: "start",
  S: "select", "/": "select",
};
const CAPS = { " ": "Space", Escape: "Esc" };

// What is printed on one of the board's buttons is a key for it, unless the badge wants that letter
// typed, or the digit chooses one of `count` badges.
function buttonsByKey({ board, state }, count) {
  const printed = Object.entries(board.labels).map(([button, label]) => [label, button]);
  const free = ([key]) => !(key !== " " && state.letters.includes(key)) && !(count > 1 && /\d/.test(key));
  return new Map([...printed, ...Object.entries(USUAL), ...printed].filter(free));
}

// The key's name, as a capital. On a keyboard without Latin letters, it goes by the key's place.
function nameOf({ key, code }) {
  if (key.length > 1) return key;
  const capital = key.toUpperCase().length === 1 ? key.toUpperCase() : key; // ß has none
  return /[ -~\p{Script=Latin}]/u.test(key) ? capital : code.replace("Key", "");
}

let typing = false; // whether the last key typed a letter

// Gives `{ typed }` or `{ button }`, or neither. Straight after a letter, Space, Backspace and Enter
// do what they do in any text; after an arrow, they are the badge's buttons again.
export function meaning(event, badge, count) {
  const { letters } = badge.state, name = nameOf(event);
  const key = { Enter: "\n", Backspace: "\b" }[name] ?? name;
  const accented = key > "~" && letters.includes("A");
  const wanted = key.length === 1 && letters && (letters.includes(key) || accented || key === "\b");
  if (wanted && (typing || key > " ")) {
    typing = key !== "\n";
    return { typed: key };
  }
  const button = ARROWS[name] ?? buttonsByKey(badge, count).get(name);
  if (button) typing = false;
  return { button };
}

export function showLegend(badge, count) {
  const { labels, buttons } = badge.board, { letters } = badge.state;
  const keys = [...buttonsByKey(badge, count)].filter(([key]) => key !== "Backspace");
  const entry = (caps, text) => tag("li", {}, ...caps.map((cap) => tag("kbd", {}, CAPS[cap] ?? cap)), ` ${text}`);
  const named = (button) => {
    if (![...buttons.face, ...buttons.small].includes(button)) return `hold ${labels.select}`;
    return labels[button] || button.length === 1 ? `button ${labels[button] ?? button.toUpperCase()}` : button;
  };
  const capsOf = (button) => keys.filter(([, its]) => its === button).map(([key]) => key);
  $("keys").replaceChildren(
    ...(letters ? [entry([letters.includes("A") ? "A–Z" : "0–9"], "type")] : []),
    entry([..."←↑↓→"], "move"),
    ...["a", "b", "start", "select"].map((button) => entry(capsOf(button), named(button))),
    ...(count > 1 && !/\d/.test(letters) ? [entry([`1–${count}`], "choose a badge")] : []),
    entry([], "or click the picture, or use a gamepad"),
  );
}
