// Keyboard, mouse, touch and gamepads, all turned into holds and releases of badges' buttons.

import { badges, choose, chosen } from "./badges.js";
import { $ } from "./dom.js";
import { setSound } from "./sound.js";

const KEYS = {
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
  a: "a", x: "a", " ": "a",
  b: "b", z: "b", escape: "b", backspace: "b",
  enter: "start", s: "select",
};
// By their numbers in the standard gamepad layout.
const PAD = { a: 0, b: 1, select: 8, start: 9, up: 12, down: 13, left: 14, right: 15 };
const TILT = 0.55;

let act;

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

// A thumb may roll from one arm of the pad to the next, so the pad goes by the angle.
function arm(pad, { clientX, clientY }) {
  const box = pad.getBoundingClientRect();
  const x = clientX - box.x - box.width / 2, y = clientY - box.y - box.height / 2;
  if (Math.hypot(x, y) < box.width / 9) return undefined;
  return Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up";
}

// `use` is given "hold" or "release", a badge's index, and a button's name.
export function listen(use) {
  act = use;
  $("sound").onclick = () => {
    const on = $("sound").ariaPressed === "false";
    $("sound").ariaPressed = on;
    setSound(on);
  };
  const thumbs = new Map(); // each pointer that came down on a pad -> that pad, and its badge
  const roll = (event) => {
    const [pad, badge] = thumbs.get(event.pointerId) ?? [];
    const button = pad && arm(pad, event);
    if (!pad || button === holds.get(event.pointerId)?.[1]) return;
    release(event.pointerId);
    if (button) hold(event.pointerId, badge, button);
  };

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    // A control that was reached by Tab keeps the keys that work it.
    if (event.target.matches("input") && event.key.startsWith("Arrow")) return;
    if (event.target.matches("button, a") && [" ", "Enter"].includes(event.key)) return;
    if (/^[1-9]$/.test(event.key)) return choose(event.key - 1);
    // On a keyboard without Latin letters, go by the key's place.
    const key = /^[^ -~]$/.test(event.key) ? event.code.replace("Key", "") : event.key;
    const button = KEYS[key.toLowerCase()];
    if (!button) return;
    event.preventDefault();
    hold(event.code, chosen, button);
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", () => [...holds.keys()].forEach(release));

  addEventListener("pointerdown", (event) => {
    const place = event.target.closest(".place");
    if (!place || event.button) return;
    choose(Number(place.dataset.index));
    const button = event.target.closest("[data-button]")?.dataset.button;
    const pad = event.target.closest(".pad");
    if (pad) thumbs.set(event.pointerId, [pad, chosen]);
    else if (button) hold(event.pointerId, chosen, button);
    roll(event);
  });
  addEventListener("pointermove", roll);
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      thumbs.delete(event.pointerId);
      release(event.pointerId);
    });
  }
  addEventListener("click", (event) => {
    const button = event.target.dataset?.button;
    if (event.detail) {
      // A control that was clicked gives the keyboard back to the badge.
      if (!document.querySelector("dialog[open]")) document.activeElement.blur();
    } else if (button && !event.pointerType) {
      // A screen reader clicks without a pointer.
      hold("click", Number(event.target.closest(".place").dataset.index), button);
      release("click");
    }
  });
  addEventListener("contextmenu", (event) => {
    if (event.target.closest(".badge")) event.preventDefault(); // a long touch is a hold
  });

  // One gamepad plays the chosen badge; several play one badge each.
  setInterval(() => {
    const pads = [...(navigator.getGamepads?.() ?? [])].filter(Boolean);
    for (let n = 0; n < badges.length; n++) {
      const [x, y] = pads[n]?.axes ?? [];
      const tilted = { left: x < -TILT, right: x > TILT, up: y < -TILT, down: y > TILT };
      for (const [button, number] of Object.entries(PAD)) {
        const down = pads[n]?.buttons[number]?.pressed || tilted[button];
        if (down) hold(`pad ${n} ${button}`, pads.length > 1 ? n : chosen, button);
        else release(`pad ${n} ${button}`);
      }
    }
  }, 12);
}
