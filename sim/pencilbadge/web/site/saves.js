// Taking the saves to a real badge, and bringing them back.

import { desk } from "./desk.js";
import { $, tag } from "./dom.js";
import { drive } from "./drive.js";
import { Refusal, errand } from "./kit.js";
import { action, attempt, bytesOf, chooser, offer, openPanel, say } from "./panels.js";

const SAVES = "pencilbadge.sav";
const SET_ASIDE = /^(earlier|damaged)-\d+\.sav$/;
const LARGEST = 2 << 20; // bytes: all of a badge's flash

// The saves that are in use are set aside, never written over.
function use(name, bytes, ...also) {
  const [badge] = desk.badges;
  badge.switchOff();
  let number = 1;
  while (drive.files.has(`earlier-${number}.sav`)) number++;
  const aside = drive.files.has(SAVES) ? [[`earlier-${number}.sav`, drive.files.get(SAVES)]] : [];
  drive.change(...aside, [SAVES, bytes], ...also);
  badge.switchOn();
  $("saves-said").replaceChildren();
  say($("saves-said"), `The badge now has the saves in ${name}.`, "good");
  for (const [kept] of aside) say($("saves-said"), `Those that it had are kept as ${kept}.`);
}

export function bringSaves(file) {
  openPanel("saves");
  $("saves-said").replaceChildren();
  return attempt($("saves-said"), async () => {
    if (file.size > LARGEST) throw new Refusal(`${file.name}: this is too large to be a badge's saves`);
    const bytes = await bytesOf(file);
    await errand("saves", [["saves", bytes]], file.name);
    use(file.name, bytes);
  });
}

export function listSaves() {
  $("download-saves").disabled = !drive.files.has(SAVES);
  const rows = drive.names(SET_ASIDE).map((name) =>
    tag(
      "li", {},
      tag("span", {}, name),
      action("Use", () => use(name, drive.files.get(name), [name, null])),
      action("Download", () => offer(name, drive.files.get(name))),
      action("Remove", () => confirm(`Remove ${name} for good?`) && drive.change([name, null])),
    ),
  );
  $("set-aside").replaceChildren(...rows);
}

drive.addEventListener("change", listSaves);
$("download-saves").onclick = () => offer(SAVES, drive.files.get(SAVES));
chooser($("bring-saves"), false, ([file]) => bringSaves(file));
