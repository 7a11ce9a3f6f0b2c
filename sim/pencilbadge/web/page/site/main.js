// Loads the firmware, opens the saves, and switches the badge on.

import { badges } from "../badges.js";
import { notice, openDialog } from "../dialogs.js";
import { $ } from "../dom.js";
import { listen } from "../input.js";
import { listFiles } from "./files.js";
import { offerHandIn } from "./hand-in.js";
import "./install.js";
import { followInvitations, leaveForNow } from "./invite.js";
import { followLinks } from "./links.js";
import "./printing.js";
import { bothBadges, showSecondBadge } from "./ring.js";
import { everything, listSaves, openSaves, restore } from "./saves.js";
import { disconnect } from "./serial.js";
import "./sheets.js";
import { SECOND_BADGE, storage } from "./storage.js";
import { loadRuntime } from "./tasks.js";

const reload = () => location.reload();

function watchTheStorage() {
  storage.addEventListener("unsaved", () => {
    notice("unsaved", "This browser is not keeping your saves. You can still play, and download them.", "Saves", openSaves);
  });
  storage.addEventListener("saved", () => notice("unsaved"));
  storage.addEventListener("found", ({ detail: files }) => {
    const told = restore(files);
    if (told.length) notice("found", ["Your stored saves are back.", ...told].join(" "), "Saves", openSaves);
  });
  addEventListener("beforeunload", (event) => storage.atRisk && event.preventDefault());
  // Otherwise a browser that is short of room may clear the saves unasked.
  storage.addEventListener("saved", () => navigator.storage?.persist?.(), { once: true });
  storage.addEventListener("taken", () => {
    for (const badge of badges) badge.switchOff();
    disconnect();
    leaveForNow();
    $("unstored").hidden = !storage.atRisk;
    openDialog("elsewhere");
  });
  $("elsewhere").onclose = () => {
    openDialog("elsewhere"); // in case the reload is called off
    reload();
  };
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

// On Apple's devices, an app on the home screen has storage of its own.
function welcomeToTheApp() {
  if (!matchMedia("(display-mode: standalone)").matches || everything().length) return;
  notice("app", "Have you played in the browser? Bring your saves, words and tracks here.", "Show me how", openSaves);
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
  offerHandIn();
  showSecondBadge(storage.files.has(SECOND_BADGE));
  first.switchOn();
  document.querySelector("nav").inert = false; // the saves can be had even if the badge will not start
  welcomeToTheApp();
  followInvitations(); // first, since it takes an invitation out of the address
  followLinks();
  new MutationObserver((_, watcher) => {
    if (!first.element.dataset.screen) return;
    watcher.disconnect();
    loading.remove();
    workOffline();
  }).observe(first.element, { attributeFilter: ["data-screen"] });
  listen((action, index, button) => bothBadges[index].press(action, button));
}

addEventListener("beforeinstallprompt", offerTheHomeScreen);
start().catch((error) => notice("failure", `Pencilbadge could not be loaded: ${error.message}`, "Try again", reload));
