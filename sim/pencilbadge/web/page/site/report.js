// The class report, from dropped saves and hand-ins. What it has gathered stays in this browser,
// since a teacher opens the pupils' links one at a time.

import { attempt, bytesOf, chooser, offer, openDialog, say } from "../dialogs.js";
import { $, tag } from "../dom.js";
import { readBackup } from "./saves.js";
import { runTask } from "./tasks.js";

const KEY = "pencilbadge-report";
const ENOUGH = (2 << 20) + 1; // bytes; that much shows that a file is too large
const WANTED = /^(?!\.|damaged-).*\.(sav|backup)$|^roster.*\.(txt|csv|tsv)$|^[^.].*hand-in.*\.txt$/i; // of a folder's files
const NOTHING = { lines: [], roster: [] };
let gathered = NOTHING, csv;
let turn = Promise.resolve(); // one change at a time, so that none is lost

// A browser that keeps nothing throws here, and then the report lasts as long as the page.
function recall() {
  try {
    gathered = JSON.parse(localStorage.getItem(KEY)) ?? NOTHING;
  } catch {}
}

function keep(lines, roster) {
  gathered = { lines, roster };
  try {
    localStorage.setItem(KEY, JSON.stringify(gathered));
  } catch {}
}

function table({ caption, head, rows }) {
  const row = (cells, name) => tag("tr", { className: cells[0] ? "" : "more" }, ...cells.map((cell) => tag(name, {}, cell)));
  return tag("table", {}, tag("caption", {}, caption), tag("thead", {}, row(head, "th")), tag("tbody", {}, ...rows.map((cells) => row(cells, "td"))));
}

const section = ({ title, summary, tables }) => tag("section", {}, tag("h2", {}, `Spelling: ${title}`), tag("p", {}, summary), ...tables.map(table));

async function contents(file) {
  if (!/\.backup$/i.test(file.name)) return [[file.name, await bytesOf(file.slice(0, ENOUGH))]];
  const saves = (await readBackup(file)).filter(([name]) => /(pencilbadge|earlier-\d+)\.sav$/.test(name));
  return saves.map(([name, data]) => [`${file.name}: ${name}`, data]);
}

async function update(files) {
  const said = tag("div"), given = [], wanted = files.length ? "" : $("report-list").value;
  $("report-said").replaceChildren(files.length ? "Reading…" : "");
  for (const file of files) given.push(...((await attempt(said, () => contents(file))) ?? []));
  await attempt(said, async () => {
    recall();
    const numbered = given.map(([, data], number) => [number, data]);
    const made = await runTask("teaching.report", numbered, given.map(([name]) => name), gathered.lines, gathered.roster, wanted);
    keep(made.lines, made.roster);
    for (const fault of made.faults) say(said, fault, "bad");
    if (made.roster.length && !made.titles.length) say(said, `The roster has ${made.roster.length} pupils.`);
    csv = made.csv;
    $("report-list").replaceChildren(new Option("Every list", ""), ...made.titles.map((title) => new Option(title, title, false, title === wanted)));
    $("report-pages").replaceChildren(...made.sections.map(section));
    $("report-actions").hidden = !made.titles.length;
  });
  $("report-said").replaceChildren(said);
}

export function addToReport(files) {
  openDialog("class-report");
  return (turn = turn.then(() => update(files)));
}

export const addTextToReport = (text, name) => addToReport([new File([text], name)]);

export const hasHandIn = async (file) => (await file.slice(0, 4096).text().catch(() => "")).includes("handin=");

// A dropped folder, such as a badge's drive, stands for the saves, roster and hand-ins in it.
async function filesIn(entry, depth = 0) {
  if (entry.isFile) return !depth || WANTED.test(entry.name) ? [await new Promise((...both) => entry.file(...both))] : [];
  const reader = entry.createReader(), entries = [];
  for (let some; (some = await new Promise((...both) => reader.readEntries(...both))).length; ) entries.push(...some);
  const deeper = depth < 3 && !entries.some(({ name }) => name === "boot_out.txt");
  return (await Promise.all(entries.filter((each) => each.isFile || deeper).map((each) => filesIn(each, depth + 1)))).flat();
}

export async function addFoldersToReport(entries) {
  openDialog("class-report");
  const files = await attempt($("report-said"), () => Promise.all(entries.map((entry) => filesIn(entry))));
  if (files) await addToReport(files.flat());
  if (files && !files.flat().length) say($("report-said"), "That folder has no saves and no hand-ins.", "bad");
}

for (const button of document.querySelectorAll("[data-opens=class-report]")) button.onclick = () => addToReport([]);
chooser($("report-files"), true, addToReport);
$("report-links").onpaste = (event) => {
  event.preventDefault();
  addTextToReport(event.clipboardData.getData("text/plain"), "What you pasted");
};
$("report-list").onchange = () => addToReport([]);
$("report-csv").onclick = () => offer("spelling report.csv", csv);
$("report-new").onclick = () => {
  if (!confirm("Empty this report? The pupils' badges and files are not touched.")) return;
  keep([], []);
  $("report-list").value = "";
  addToReport([]);
};
