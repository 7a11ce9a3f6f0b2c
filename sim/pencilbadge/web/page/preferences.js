// What this browser remembers of the page itself: the board, the sound, and what is drawn.

import { $ } from "./dom.js";

// A browser may refuse all storage. The choice then lasts until the page is closed.
export function recall(name) {
  try {
    return localStorage.getItem(`pencilbadge ${name}`);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`pencilbadge ${name}`, value);
  } catch {}
}

// Makes the button with this id a switch. `use` is told whether it is on, now and at each change.
export function toggle(id, byDefault, use) {
  const set = (on) => {
    $(id).ariaPressed = on;
    use(on);
  };
  set((recall(id) ?? String(byDefault)) === "true");
  $(id).onclick = () => {
    set($(id).ariaPressed === "false");
    remember(id, $(id).ariaPressed);
  };
}
