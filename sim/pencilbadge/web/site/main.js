// Loads the firmware, opens the saves, and switches the badge on.

import { desk } from "./desk.js";
import { $ } from "./dom.js";
import { drive } from "./drive.js";
import { listFiles } from "./files.js";
import { listen } from "./input.js";
import "./install.js";
import { load } from "./kit.js";
import { followTheLink } from "./links.js";
import { notice, openPanel } from "./panels.js";
import { listSaves } from "./saves.js";
import { disconnect } from "./serial.js";
import { soundSwitch } from "./sound.js";

const reload = () => location.reload();

function watchTheDrive() {
  let warned = false;
  drive.addEventListener("unsaved", () => {
    const text = "This browser is not keeping your saves. You can still play, and download them from Saves.";
    if (!warned) notice("unsaved", text);
    warned = true;
  });
  drive.addEventListener("saved", () => {
    notice("unsaved");
    warned = false;
  });
  // Otherwise a browser that is short of room may clear the saves unasked.
  drive.addEventListener("saved", () => navigator.storage?.persist?.(), { once: true });
  drive.addEventListener("taken", () => {
    for (const badge of desk.badges) badge.switchOff();
    disconnect();
    openPanel("elsewhere");
  });
  $("elsewhere").onclose = () => ($("elsewhere").open ? undefined : reload());
  $("play-here").onclick = reload;
  document.addEventListener("visibilitychange", () => desk.badges.forEach((badge) => badge.send("keep")));
}

function workOffline() {
  const workers = navigator.serviceWorker;
  if (workers?.controller) {
    workers.oncontrollerchange = () => notice("release", "A new release is ready. Your saves are kept.", "Use it", reload);
  }
  workers?.register("offline.js").catch(() => {}); // the page then needs its server, and that is all
}

function offerTheHomeScreen(event) {
  event.preventDefault();
  $("add").hidden = false;
  $("add").onclick = () => {
    $("add").hidden = true;
    event.prompt();
  };
}

async function start() {
  const [first] = desk.badges;
  const loading = $("loading"), bar = loading.querySelector("progress");
  desk.seat(1);
  first.handheld.screen.after(loading);
  watchTheDrive();
  await load((bytes) => (bar.value += bytes));
  await drive.open();
  listSaves();
  listFiles();
  first.switchOn();
  followTheLink();
  addEventListener("hashchange", followTheLink);
  new MutationObserver((_, watcher) => {
    if (!first.element.dataset.screen) return;
    watcher.disconnect();
    loading.remove();
    document.querySelector("nav").inert = false;
    workOffline();
  }).observe(first.element, { attributeFilter: ["data-screen"] });
  listen(desk);
}

soundSwitch($("sound"));
addEventListener("beforeinstallprompt", offerTheHomeScreen);
$("pair").onclick = () => {
  const on = desk.badges.length === 1;
  $("pair").setAttribute("aria-pressed", on);
  desk.pair(on);
  $("linking").close();
};
start().catch((error) => notice("failure", `Pencilbadge could not be loaded: ${error.message}`, "Try again", reload));
