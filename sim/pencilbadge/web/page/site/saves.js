// Taking the saves to a real badge, and bringing them back.

import { badges } from "../badges.js";
import { action, attempt, bytesOf, chooser, offer, openDialog, say } from "../dialogs.js";
import { $, Refusal, tag } from "../dom.js";
import { storage } from "./storage.js";
import { runTask } from "./tasks.js";

const SAVES = "pencilbadge.sav";
const SET_ASIDE = /^(earlier|damaged)-\d+\.sav$/;
const LARGEST = 2 << 20; // bytes: all of a badge's flash

// The saves that are in use are set aside, never written over.
function use(name, bytes, ...also) {
  const [badge] = badges;
  badge.switchOff();
  let number = 1;
  while (storage.files.has(`earlier-${number}.sav`)) number++;
  const aside = storage.files.has(SAVES) ? [[`earlier-${number}.sav`, storage.files.get(SAVES)]] : [];
  storage.change(...aside, [SAVES, bytes], ...also);
  badge.switchOn();
  $("saves-said").replaceChildren();
  say($("saves-said"), `The badge now has the saves in ${name}.`, "good");
  for (const [kept] of aside) say($("saves-said"), `Those that it had are kept as ${kept}.`);
}

export function bringSaves(file) {
  openDialog("saves");
  $("saves-said").replaceChildren();
  return attempt($("saves-said"), async () => {
    if (file.size > LARGEST) throw new Refusal(`${file.name}: this is too large to be a badge's saves`);
    const bytes = await bytesOf(file);
    await runTask("saves", [["saves", bytes]], file.name);
    use(file.name, bytes);
  });
}

export function listSaves() {
  $("download-saves").disabled = !storage.files.has(SAVES);
  const rows = storage.names(SET_ASIDE).map((name) =>
    tag(
      "li", {},
      tag("span", {}, name),
      action("Use", () => use(name, storage.files.get(name), [name, null])),
      action("Download", () => offer(name, storage.files.get(name))),
      action("Remove", () => confirm(`Remove ${name} for good?`) && storage.change([name, null])),
    ),
  );
  $("set-aside").replaceChildren(...rows);
}

storage.addEventListener("change", listSaves);
$("download-saves").onclick = () => offer(SAVES, storage.files.get(SAVES));
chooser($("bring-saves"), false, ([file]) => bringSaves(file));
