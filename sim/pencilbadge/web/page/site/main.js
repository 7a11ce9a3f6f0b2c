// Loads the firmware, opens the saves, and switches the badge on.

import { badges } from "../badges.js";
import { notice, openDialog } from "../dialogs.js";
import { $ } from "../dom.js";
import { listen } from "../input.js";
import { listFiles } from "./files.js";
import "./install.js";
import { followTheLink } from "./links.js";
import { bothBadges, showSecondBadge } from "./ring.js";
import { listSaves } from "./saves.js";
import { disconnect } from "./serial.js";
import { storage } from "./storage.js";
import { loadRuntime } from "./tasks.js";

const reload = () => location.reload();

function watchTheStorage() {
  let warned = false;
  storage.addEventListener("unsaved", () => {
    const text = "This browser is not keeping your saves. You can still play, and download them from Saves.";
    if (!warned) notice("unsaved", text);
    warned = true;
  });
  storage.addEventListener("saved", () => {
    notice("unsaved");
    warned = false;
  });
  // Otherwise a browser that is short of room may clear the saves unasked.
  storage.addEventListener("saved", () => navigator.storage?.persist?.(), { once: true });
  storage.addEventListener("taken", () => {
    for (const badge of badges) badge.switchOff();
    disconnect();
    openDialog("elsewhere");
  });
  $("elsewhere").onclose = () => ($("elsewhere").open ? undefined : reload());
  $("play-here").onclick = reload;
  document.addEventListener("visibilitychange", () => badges.forEach((badge) => badge.send("keep")));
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
  const [first] = bothBadges;
  const loading = $("loading"), bar = loading.querySelector("progress");
  showSecondBadge(false);
  first.screen.after(loading);
  watchTheStorage();
  await loadRuntime((bytes) => (bar.value += bytes));
  await storage.open();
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
  listen((action, index, button) => bothBadges[index].press(action, button));
}

addEventListener("beforeinstallprompt", offerTheHomeScreen);
start().catch((error) => notice("failure", `Pencilbadge could not be loaded: ${error.message}`, "Try again", reload));
