// Keyboard, mouse, touch and gamepads, all turned into holds and releases of badges' buttons.

import { act } from "./server.js";

const KEYS = {
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
  a: "a", x: "a", " ": "a",
  b: "b", z: "b", escape: "b", backspace: "b",
  enter: "start", s: "select",
};
// By their numbers in the standard gamepad layout.
const PAD = { a: 0, b: 1, select: 8, start: 9, up: 12, down: 13, left: 14, right: 15 };
const TILT = 0.55;

// Each key, finger or gamepad button that is down -> the badge and the button that it holds.
const holds = new Map();
const isHeld = ([badge, button]) => [...holds.values()].some(([b, n]) => b === badge && n === button);

function hold(source, ...target) {
  if (holds.has(source)) return;
  if (!isHeld(target)) act("hold", ...target);
  holds.set(source, target);
}

function release(source) {
  const target = holds.get(source);
  if (holds.delete(source) && !isHeld(target)) act("release", ...target);
}

export function listen(desk) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A control that was reached by Tab keeps the keys that work it.
    if (event.target.matches("input") && event.key.startsWith("Arrow")) return;
    if (event.target.matches("button") && [" ", "Enter"].includes(event.key)) return;
    if (/^[1-9]$/.test(event.key)) return desk.choose(event.key - 1);
    // On a keyboard without Latin letters, go by the key's place.
    const key = /^[^ -~]$/.test(event.key) ? event.code.replace("Key", "") : event.key;
    const button = KEYS[key.toLowerCase()];
    if (!button) return;
    event.preventDefault();
    hold(event.code, desk.chosen, button);
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", () => [...holds.keys()].forEach(release));

  addEventListener("pointerdown", (event) => {
    const station = event.target.closest(".station");
    if (!station || event.button) return;
    desk.choose(Number(station.dataset.index));
    const button = event.target.closest("[data-button]")?.dataset.button;
    if (button) hold(event.pointerId, desk.chosen, button);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => release(event.pointerId));
  }
  // A control that was clicked gives the keyboard back to the badge.
  addEventListener("click", (event) => event.detail && document.activeElement.blur());
  addEventListener("contextmenu", (event) => {
    if (event.target.closest("[data-button]")) event.preventDefault(); // a long touch is a hold
  });

  // One gamepad plays the chosen badge; several play one badge each.
  setInterval(() => {
    const pads = [...(navigator.getGamepads?.() ?? [])].filter(Boolean);
    for (let n = 0; n < desk.badges.length; n++) {
      const [x, y] = pads[n]?.axes ?? [];
      const tilted = { left: x < -TILT, right: x > TILT, up: y < -TILT, down: y > TILT };
      for (const [button, number] of Object.entries(PAD)) {
        const down = pads[n]?.buttons[number]?.pressed || tilted[button];
        if (down) hold(`pad ${n} ${button}`, pads.length > 1 ? n : desk.chosen, button);
        else release(`pad ${n} ${button}`);
      }
    }
  }, 12);
}
