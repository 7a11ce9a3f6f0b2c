// The owner's word lists and tracks: what `check` says of one, and keeping it on the badge.

import { badges } from "../badges.js";
import { action, attempt, bytesOf, chooser, offer, openDialog, say } from "../dialogs.js";
import { $, tag } from "../dom.js";
import { OWN_FILES } from "./badge.js";
import { bringSaves } from "./saves.js";
import { shareFile } from "./sharing.js";
import { storage } from "./storage.js";
import { runTask } from "./tasks.js";

const LONGEST_NAME = 40;
const ENOUGH = 1 << 20; // bytes; that much shows `check` that a file is too large

const same = (a, b) => a.length === b.length && a.every((byte, n) => byte === b[n]);

// One that any drive can hold, and that leads nowhere else. The badge lists only these endings.
function fileName(given) {
  const [, stem, ending = ".txt"] = given.normalize().match(/^(.*?)(\.(?:txt|csv|tsv))?$/is);
  const plain = [...stem.replace(/[^\p{L}\p{N}_-]+/gu, " ").trim()].slice(0, LONGEST_NAME).join("");
  return (plain.trim() || "mine") + ending.toLowerCase();
}

// FAT takes names that differ only in case for one.
const kept = (path) => storage.names(OWN_FILES).find((name) => name.toLowerCase() === path.toLowerCase());

function unused(path) {
  for (let copy = 2; ; copy++) {
    const other = path.replace(/\.\w+$/, ` ${copy}$&`);
    if (!kept(other)) return other;
  }
}

// The buttons under a usable file. `code` is a match that came with it in a link.
function choices(row, path, bytes, games, code) {
  const [old, again] = [kept(path), (name) => choices(row, name, bytes, games, code)];
  const add = (label, name) =>
    action(label, () => {
      storage.change([name, bytes]);
      again(name);
    });
  if (!old) {
    row.replaceChildren(add("Add to my badge", path));
  } else if (!same(storage.files.get(old), bytes)) {
    row.replaceChildren(add("Keep both", unused(path)), add(`Replace my ${old.split("/")[1]}`, old));
  } else {
    const plays = games.map(([game, title]) => action(`Play ${title}`, () => badges[0].follow({ game, file: old })));
    if (code) plays.unshift(action("Play the match", () => badges[0].follow({ code })));
    row.replaceChildren(...plays, tag("span", { className: "good" }, "It is on your badge."));
  }
  row.firstChild.classList.add("main");
  row.firstChild.focus();
}

async function report(given, bytes, kind = "", code = "") {
  const name = fileName(given), lines = tag("div", { className: "lines" }, "Checking…");
  const card = tag("section", { className: "report" }, tag("h3", {}, name), lines);
  $("reports").append(card);
  const found = await attempt(card, async () => runTask("check", [[name, await bytes]], name, kind));
  lines.replaceChildren();
  if (!found) return;
  for (const line of found.lines) say(lines, line);
  if (found.fault) say(card, found.fault, "bad");
  else {
    const row = card.appendChild(tag("p", { className: "row" }));
    choices(row, `${found.kind}/${name}`, await bytes, found.games, code);
  }
  card.scrollIntoView({ block: "nearest" });
}

function begin(fromLink) {
  openDialog("files");
  $("from-link").hidden = !fromLink;
  $("own-input").hidden = fromLink;
  $("reports").replaceChildren();
}

async function bring(files) {
  if (files.length === 1 && /\.sav$/i.test(files[0].name)) return bringSaves(files[0]);
  begin(false);
  for (const file of files) await report(file.name, bytesOf(file.slice(0, ENOUGH)));
}

const encoded = (text) => new TextEncoder().encode(text);

export function bringFromLink(kind, text, name, code) {
  begin(true);
  return report(name || "shared", encoded(text), kind, code);
}

function checkTyped() {
  begin(false);
  return report($("file-name").value, encoded($("file-text").value));
}

export function listFiles() {
  const rows = storage.names(OWN_FILES).map((path) => {
    const name = path.split("/")[1];
    return tag(
      "li", {},
      tag("span", {}, path),
      action("Link", () => shareFile(path), `Link to ${name}`),
      action("Download", () => offer(name, storage.files.get(path)), `Download ${name}`),
      action("Remove", () => confirm(`Remove ${name} for good?`) && storage.change([path, null]), `Remove ${name}`),
    );
  });
  $("own-files").replaceChildren(...rows);
}

storage.addEventListener("change", ({ detail: [name] }) => OWN_FILES.test(name) && listFiles());
$("check").onclick = checkTyped;
$("files").addEventListener("close", () => {
  if ($("files").open) return;
  $("from-link").hidden = true;
  $("own-input").hidden = false;
  $("reports").replaceChildren();
});
chooser($("choose-files"), true, bring);

// Anywhere on the page, once the badge is on, but for text that is meant for a field.
function take(event, { files }, text) {
  if (!files.length && (!text || event.target.closest("input, textarea"))) return;
  event.preventDefault();
  if (document.querySelector("nav[inert], #elsewhere[open]")) return;
  if (files.length) return bring([...files]);
  $("file-text").value = text;
  checkTyped();
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => take(event, event.dataTransfer, event.dataTransfer.getData("text/plain")));
addEventListener("paste", (event) => take(event, event.clipboardData, event.clipboardData.getData("text/plain")));
