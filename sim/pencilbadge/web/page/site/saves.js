// The Saves dialog: a backup of everything, and the plain save files that real badges use.
// Whatever is loaded, nothing that was here is lost.

import { badges } from "../badges.js";
import { action, attempt, bytesOf, chooser, notice, offer, openDialog, say } from "../dialogs.js";
import { $, Refusal, tag } from "../dom.js";
import { LARGEST_PACK, pack, unpack } from "./pack.js";
import { bothBadges, showSecondBadge } from "./ring.js";
import { OWN_FILES, SECOND_BADGE, sameBytes, storage } from "./storage.js";
import { runTask } from "./tasks.js";

const SAVES = "pencilbadge.sav";
const IN_USE = /^(2\/)?pencilbadge\.sav$/;
const SET_ASIDE = /^(2\/)?(earlier|damaged)-\d{1,9}\.sav$/;
const LIST_OR_TRACK = /^(words|tracks)\/[\p{L}\p{N}_ -]{1,99}\.(txt|csv|tsv)$/u;
const LARGEST_FILE = 2 << 20; // bytes: all of a badge's flash

const badgeOf = (name) => bothBadges[name.startsWith("2/") ? 1 : 0];
const titleOf = (name) => (name.startsWith("2/") ? `${name.slice(2)} of the second badge` : name);
const setAsideBy = (badge) => new RegExp(`^${badge.folder}(earlier|damaged)-`);

// A save file is all zeros until something is saved.
const isBlank = ([name, data]) => IN_USE.test(name) && !data.some(Boolean);
export const everything = () => [...storage.files].filter((file) => !isBlank(file));

// Returns the name under which the saves are kept.
function setAside(badge, data, name = "") {
  const already = storage.holding(setAsideBy(badge), data);
  for (let number = 1; !name || storage.files.has(name); number++) name = `${badge.folder}earlier-${number}.sav`;
  if (!already) storage.set(name, data);
  return already ?? name;
}

// Each of these returns what to tell the owner, if anything had to give way.

function useSaves(badge, data) {
  const name = badge.folder + SAVES, old = storage.files.get(name);
  if (old && sameBytes(old, data)) return "";
  const kept = old?.some(Boolean) && setAside(badge, old);
  storage.set(name, data);
  if (badges.includes(badge)) badge.switchOn();
  return kept ? `The saves that were here are kept as ${titleOf(kept)}.` : "";
}

// A match or a practice knows its list by name, so it is the old file that is renamed.
function useOwnFile(name, data, avoid) {
  const old = storage.find(name), oldData = storage.files.get(old);
  if (old && sameBytes(oldData, data)) return "";
  const kept = old && storage.nameForCopy(old, avoid);
  if (old) {
    storage.set(kept, oldData);
    storage.set(old, null);
  }
  storage.set(name, data);
  return kept ? `The ${old} that was here is kept as ${kept}.` : "";
}

// Puts these names and bytes to use. Returns what to tell the owner.
export function restore(files) {
  const those = (pattern) => files.filter((file) => pattern.test(file[0]) && !isBlank(file));
  const names = files.map(([name]) => name);
  for (const [name, data] of those(SET_ASIDE)) setAside(badgeOf(name), data, name);
  const told = [
    ...those(OWN_FILES).map(([name, data]) => useOwnFile(name, data, names)),
    ...those(IN_USE).map(([name, data]) => useSaves(badgeOf(name), data)),
  ];
  if (names.includes(SECOND_BADGE) && badges.length === 1) showSecondBadge(true);
  return told.filter(Boolean);
}

function isOurs([name, data]) {
  const known = name === SECOND_BADGE || [IN_USE, SET_ASIDE, LIST_OR_TRACK].some((pattern) => pattern.test(name));
  return known && typeof name === "string" && data.length <= LARGEST_FILE;
}

export async function readBackup(file) {
  const tooLarge = new Refusal(`${file.name}: this is too large to be a backup`);
  const damaged = new Refusal(`${file.name}: this is not a Pencilbadge backup, or it is damaged`);
  if (file.size > LARGEST_PACK) throw tooLarge;
  const files = await unpack(file.stream()).catch((error) => {
    throw error instanceof RangeError ? tooLarge : damaged;
  });
  if (!files.every(isOurs)) throw damaged;
  if (!files.length) throw new Refusal(`${file.name}: there is nothing in this backup`);
  await runTask("check_saves", files.filter(([name]) => IN_USE.test(name)), file.name, false);
  return files;
}

async function readSaves(file) {
  if (file.size > LARGEST_FILE) throw new Refusal(`${file.name}: this is too large to be a badge's saves`);
  const files = [[SAVES, await bytesOf(file)]];
  await runTask("check_saves", files, file.name, true);
  return files;
}

// A backup or a plain save file. What happens is told in `place`.
export function loadSaves(file, place) {
  return attempt(place, async () => {
    const gzipped = sameBytes(await bytesOf(file.slice(0, 2)), [0x1f, 0x8b]);
    const isBackup = gzipped || /\.backup$/i.test(file.name);
    const told = restore(await (isBackup ? readBackup : readSaves)(file));
    notice("app");
    say(place, `${file.name} is loaded.`, "good");
    for (const line of told) say(place, line);
  });
}

export function openSaves() {
  openDialog("saves");
  $("saves-said").replaceChildren();
  return $("saves-said");
}

function useAgain(name) {
  const data = storage.files.get(name), place = openSaves();
  storage.set(name, null);
  const told = useSaves(badgeOf(name), data);
  say(place, `${titleOf(name)} is in use.`, "good");
  if (told) say(place, told);
}

export function listSaves() {
  const row = (name, ...buttons) => {
    const download = () => offer(name.replace("2/", ""), storage.files.get(name));
    return tag("li", {}, tag("span", {}, titleOf(name)), action("Download", download, `Download ${titleOf(name)}`), ...buttons);
  };
  const inUse = storage.names(IN_USE).reverse().filter((name) => storage.files.get(name).some(Boolean));
  $("in-use").replaceChildren(...inUse.map((name) => row(name)));
  const remove = (name) => confirm(`Remove ${titleOf(name)} for good?`) && storage.set(name, null);
  const aside = (name) => row(name, action("Use", () => useAgain(name)), action("Remove", () => remove(name)));
  $("set-aside").replaceChildren(...storage.names(SET_ASIDE).map(aside));
}

async function downloadEverything() {
  const today = new Date().toLocaleDateString("sv"); // year, month and day
  offer(`pencilbadge-${today}.backup`, await pack(everything()));
}

storage.addEventListener("change", ({ detail: [name] }) => name.endsWith(".sav") && listSaves());
for (const button of document.querySelectorAll(".download-everything")) button.onclick = downloadEverything;
chooser($("load-saves"), false, ([file]) => loadSaves(file, openSaves()));
