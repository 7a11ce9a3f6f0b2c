// Keyboard, mouse, touch and gamepads, turned into holds and releases of badges' buttons, and into
// the events of portable/touch/finger.py.

import { badges, choose, chosen } from "./badges.js";
import { offerTheDaily } from "./daily.js";
import { meaning } from "./keys.js";
import { toggle } from "./preferences.js";
import { setSound } from "./sound.js";

// By their numbers in the standard gamepad layout.
const PAD = { a: 0, b: 1, select: 8, start: 9, up: 12, down: 13, left: 14, right: 15 };
const TILT = 0.55;

let act;
const tell = (badge, event) => act("touch", badge, event);
const indexOf = (element) => Number(element.closest(".place").dataset.index);

// Each key, finger or gamepad button that is down -> the badge and the button that it holds.
const holds = new Map();
const isHeld = ([badge, button]) => [...holds.values()].some(([b, n]) => b === badge && n === button);

function hold(source, ...target) {
  if (holds.has(source)) return;
  badges[target[0]].cover(false);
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

// One pointer at a time works a picture. The touch that lifts a cover or shuts the menu does no more.
function listenToPictures() {
  const pointers = new Map(); // a pointer's id -> its badge, and the pixel that it was last at
  const pixel = ({ screen }, { clientX, clientY }) => {
    const { x, y, width, height } = screen.getBoundingClientRect();
    return [((clientX - x) * screen.width) / width, ((clientY - y) * screen.height) / height].map(Math.floor);
  };
  addEventListener("pointerdown", (event) => {
    if (!event.target.matches(".picture, .screen") || event.button) return;
    if (document.querySelector('#menu[aria-expanded="true"]')) return;
    const badge = badges[indexOf(event.target)], at = pixel(badge, event);
    if ([...pointers].some(([id, its]) => id !== event.pointerId && its.badge === badge)) return;
    event.target.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { badge, at });
    tell(badge.index, ["down", ...at]);
  });
  for (const word of ["move", "up", "cancel"]) {
    addEventListener(`pointer${word}`, (event) => {
      const pointer = pointers.get(event.pointerId);
      if (!pointer) return;
      const { badge, at: last } = pointer, at = (pointer.at = pixel(badge, event));
      if (word !== "move") pointers.delete(event.pointerId);
      else if (String(at) === String(last)) return;
      tell(badge.index, word === "cancel" ? [word] : [word, ...at]);
    });
  }
  addEventListener("click", ({ target }) => target.matches?.(".cover") && choose(indexOf(target)));
}

// `use` is given "hold", "release" or "touch", a badge's index, and a button's name or an event.
export function listen(use) {
  act = use;
  toggle("sound", true, setSound);
  offerTheDaily(tell);
  listenToPictures();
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
    const { typed, button } = meaning(event, badges[chosen], badges.length);
    if (!typed && !button) return /^[1-9]$/.test(event.key) && choose(event.key - 1);
    event.preventDefault();
    // A key that is held down goes on only rubbing out, whatever screen it has led to.
    if (event.repeat && typed !== "\b") return;
    if (button) hold(event.code, chosen, button);
    else tell(chosen, ["type", typed]);
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", () => [...holds.keys()].forEach(release));

  addEventListener("pointerdown", (event) => {
    const place = event.target.closest(".place");
    if (!place || event.button || event.target.matches(".cover")) return;
    choose(Number(place.dataset.index));
    const button = event.target.closest("[data-button]")?.dataset.button;
    const pad = event.target.closest(".pad");
    if (pad) thumbs.set(event.pointerId, [pad, chosen]);
    else if (button) hold(event.pointerId, chosen, button);
    else if (event.target.dataset.word) tell(chosen, ["press", event.target.dataset.word]);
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
    const { button, word } = event.target.dataset ?? {};
    if (event.detail) {
      // A control that was clicked gives the keyboard back to the badge.
      if (!document.querySelector("dialog[open]")) document.activeElement.blur();
    } else if (button && !event.pointerType) {
      // A screen reader clicks without a pointer.
      hold("click", indexOf(event.target), button);
      release("click");
    } else if (word && !event.pointerType) tell(indexOf(event.target), ["press", word]);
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
