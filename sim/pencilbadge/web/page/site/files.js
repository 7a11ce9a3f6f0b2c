// The owner's word lists and tracks: what `check` says of one, and keeping it on the badge.

import { badges } from "../badges.js";
import { action, attempt, bytesOf, chooser, offer, openDialog, say } from "../dialogs.js";
import { $, tag } from "../dom.js";
import { addFoldersToReport, addTextToReport, addToReport, hasHandIn } from "./report.js";
import { loadSaves, openSaves } from "./saves.js";
import { shareFile } from "./sharing.js";
import { OWN_FILES, sameBytes, storage } from "./storage.js";
import { runTask } from "./tasks.js";

const LONGEST_NAME = 40;
const ENOUGH = 1 << 20; // bytes; that much shows `check` that a file is too large
const SAVES = /\.(sav|backup)$/i;
const TYPING_MS = 400; // after the last key, until what was typed is checked again

export const encoded = (text) => new TextEncoder().encode(text);
const typedName = () => fileName($("file-name").value);
const typedBytes = () => encoded($("file-text").value);
let typedIsShown = false; // whether the report is of what was typed
let checks = 0; // goes up whenever the reports that are on their way become out of date

// One that any drive can hold, and that leads nowhere else. The badge lists only these endings.
export function fileName(given) {
  const [, stem, ending = ".txt"] = given.normalize().match(/^(.*?)(\.(?:txt|csv|tsv))?$/is);
  const plain = [...stem.replace(/[^\p{L}\p{N}_-]+/gu, " ").trim()].slice(0, LONGEST_NAME).join("");
  return (plain.trim() || "mine") + ending.toLowerCase();
}

// The buttons under a usable file. `code` is a match that came with it in a link.
function choices(path, bytes, games, code) {
  const old = storage.find(path);
  const copies = storage.names(OWN_FILES).filter((name) => name === old || name.startsWith(path.replace(/\.\w+$/, " ")));
  const kept = copies.find((name) => sameBytes(storage.files.get(name), bytes));
  const add = (label, name) => action(label, () => storage.set(name, bytes));
  if (!old) return [add("Add to my badge", path)];
  if (!kept) return [add("Keep both", storage.nameForCopy(path)), add(`Replace my ${old.split("/")[1]}`, old)];
  const plays = games.map(([game, title]) => action(`Play ${title}`, () => badges[0].follow({ game, file: kept })));
  if (code) plays.unshift(action("Play the match", () => badges[0].follow({ code })));
  return [...plays, tag("span", { className: "good" }, "It is on your badge.")];
}

// For a table in doubt. `use` is given the line that, above the table, settles it.
export function askForColumn(place, columns, use) {
  const heading = tag("input", { type: "checkbox", checked: true });
  const buttons = columns.map(([cells, plain, headed]) =>
    action(cells.length ? `${cells.slice(0, 3).join(", ")}…` : "Every cell is a word", () => use(heading.checked ? headed : plain)));
  buttons.push(buttons.shift());
  say(place, "Which column holds the words to spell?", "bad");
  place.append(tag("label", { className: "tick" }, heading, "The first row is a heading"), tag("p", { className: "row" }, ...buttons));
}

const newCard = (name) => tag("section", { className: "report" }, tag("h3", {}, name));

// Fills a card with what `check` says, and with buttons that `card.update` keeps true.
async function report(card, name, bytes, kind = "", code = "") {
  const lines = card.appendChild(tag("div", { className: "lines" }, "Checking…"));
  const found = await attempt(card, async () => runTask("check", [[name, (bytes = await bytes)]], name, kind));
  lines.replaceChildren();
  if (found?.columns.length) {
    return askForColumn(card, found.columns, async (line) => {
      const answered = encoded(line + (await runTask("text", [[name, bytes]], name)));
      card.replaceChildren(card.firstChild);
      await report(card, name, answered, "words", code);
    });
  }
  for (const line of found ? [...found.notes, ...found.summary] : []) say(lines, line);
  if (found?.fault) say(card, found.fault, "bad");
  if (!found || found.fault) return;
  if (found.kind === "roster") return say(card, "Copy this file onto each real badge's drive.", "good");
  const row = card.appendChild(tag("p", { className: "row" }));
  card.update = () => {
    const focused = row.contains(document.activeElement);
    row.replaceChildren(...choices(`${found.kind}/${name}`, bytes, found.games, code));
    row.firstChild.classList.add("main");
    if (focused) row.firstChild.focus();
  };
  card.update();
}

async function showReport(name, ...details) {
  const card = $("reports").appendChild(newCard(name));
  await report(card, name, ...details);
  card.querySelector("button")?.focus();
  card.scrollIntoView({ block: "nearest" });
}

function clear(fromLink) {
  checks++;
  typedIsShown = false;
  $("from-link").hidden = !fromLink;
  $("own-input").hidden = fromLink;
  $("reports").replaceChildren();
}

function begin(fromLink) {
  openDialog("files");
  clear(fromLink);
}

function setClassText(text) {
  $("class-text").value = text;
  $("class-text").dispatchEvent(new Event("input", { bubbles: true }));
}

async function fillClassBox(file) {
  const text = await runTask("text", [["list", await bytesOf(file.slice(0, ENOUGH))]], "list");
  $("class-name").value = fileName(file.name).replace(/\.txt$/, "");
  setClassText(text);
}

async function bring(files) {
  if ($("class-report").open || (await hasHandIn(files[0]))) return addToReport(files);
  if ($("class-words").open) return attempt($("class-said"), () => fillClassBox(files[0]));
  if (files.length === 1 && SAVES.test(files[0].name)) return loadSaves(files[0], openSaves());
  begin(false);
  const check = checks;
  for (const file of files) {
    if (check !== checks) return;
    if (SAVES.test(file.name)) await loadSaves(file, $("reports").appendChild(newCard(file.name)));
    else await showReport(fileName(file.name), bytesOf(file.slice(0, ENOUGH)));
  }
}

export function bringFromLink(kind, text, name, code) {
  begin(true);
  return showReport(fileName(name || "shared"), encoded(text), kind, code);
}

function checkTyped() {
  begin(false);
  typedIsShown = true;
  return showReport(typedName(), typedBytes());
}

// The old report stays in view, so that the dialog does not jump, but its buttons stop at once.
async function checkTypedAgain() {
  const check = ++checks, card = newCard(typedName());
  $("reports").firstChild.inert = true;
  await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
  if (check === checks) await report(card, typedName(), typedBytes());
  if (check === checks) $("reports").replaceChildren(card);
}

export function listFiles() {
  const unadded = $("file-text").value.trim() && !storage.holding(OWN_FILES, typedBytes());
  const rows = storage.names(OWN_FILES).map((path) => {
    const name = path.split("/")[1];
    const remove = action("Remove", () => confirm(`Remove ${name} for good?`) && storage.set(path, null), `Remove ${name}`);
    // The old text must not be handed out in the belief that it is the new.
    if (unadded && name.toLowerCase() === typedName().toLowerCase()) {
      return tag("li", {}, tag("span", {}, path), "Your changes above are not added yet.", remove);
    }
    return tag(
      "li", {},
      tag("span", {}, path),
      action("Link", () => shareFile(path), `Link to ${name}`),
      action("Download", () => offer(name, storage.files.get(path)), `Download ${name}`),
      remove,
    );
  });
  $("own-files").replaceChildren(...rows);
}

let redrawDue = false; // a backup changes many files at once
storage.addEventListener("change", ({ detail: [name] }) => {
  if (!OWN_FILES.test(name) || redrawDue) return;
  redrawDue = true;
  queueMicrotask(() => {
    redrawDue = false;
    listFiles();
    for (const card of $("reports").children) card.update?.();
  });
});
$("own-input").oninput = ({ target }) => {
  if (target.type === "file") return;
  listFiles();
  if (typedIsShown) checkTypedAgain();
};
$("check").onclick = checkTyped;
$("files").addEventListener("close", () => $("files").open || clear(false));
chooser($("choose-files"), true, bring);
chooser($("class-file"), false, bring);

// Anywhere on the page, once it has loaded, but for text that is meant for a field.
function take(event, data) {
  const text = data.getData("text/plain");
  // A spreadsheet or a word processor puts a picture of the text beside the text.
  const files = [...data.files].filter((file) => !(text && file.type.startsWith("image/")));
  if (!files.length && (!text || event.target.closest("input, textarea"))) return;
  event.preventDefault();
  if (document.querySelector("nav[inert], #elsewhere[open]")) return;
  const entries = [...data.items].map((item) => item.webkitGetAsEntry?.()).filter(Boolean);
  if (entries.some((entry) => entry.isDirectory)) return addFoldersToReport(entries);
  if (files.length) return bring(files);
  if ($("class-report").open || text.includes("#handin=")) return addTextToReport(text, "What you pasted");
  if ($("class-words").open) return setClassText(text);
  $("file-text").value = text;
  listFiles();
  checkTyped();
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => take(event, event.dataTransfer));
addEventListener("paste", (event) => take(event, event.clipboardData));
