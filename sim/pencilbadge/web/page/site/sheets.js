// The paper sheets, drawn by the same code as `pencilbadge sheets`.

import { attempt } from "../dialogs.js";
import { $, tag } from "../dom.js";
import { pastedList } from "./class-link.js";
import { storage } from "./storage.js";
import { runTask } from "./tasks.js";

const SVG = $("sheets-blank").content.firstElementChild; // a page with nothing on it
const PUZZLES = "puzzle";
const FOLDERS = { list: "words", track: "tracks" }; // of the options that may be the owner's file
let games; // what `sheet_choices` says
let drawings = 0; // goes up whenever the pages that are on their way become out of date

const capital = (text) => text[0].toUpperCase() + text.slice(1);
const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => [`${from + n}`, `${from + n}`]);

// The list in the teacher's box comes first, and is there only until the page is closed.
function ownFiles() {
  const pasted = pastedList(), first = pasted ? [[`words/${pasted[0]}`, pasted[1]]] : [];
  return new Map([...first, ...[...storage.files].filter(([path]) => path !== first[0]?.[0])]);
}

function field(name, choices, chosen) {
  const options = choices.map(([value, shown]) => new Option(shown, value, false, value === chosen));
  return tag("label", {}, capital(name), tag("select", { name }, ...options));
}

function optionField({ key, choices, default: chosen }) {
  if (!FOLDERS[key]) return field(key, choices, chosen);
  const own = [...ownFiles().keys()].filter((path) => path.startsWith(`${FOLDERS[key]}/`)).map((path) => [path, path.split("/")[1]]);
  return field(key, [["", "a blank sheet"], ...own, ...(key === "track" ? choices : [])], own[0]?.[0]);
}

function showFields() {
  const game = games.find((each) => each.game === $("sheets-game").value);
  const first = tag("label", {}, "First number", tag("input", { name: "first", type: "number", min: 1, max: 99_999_900, value: 1, required: true }));
  const fields = game
    ? [...(game.players[0] < game.players[1] ? [field("players", numbers(...game.players), "2")] : []), ...game.options.map(optionField)]
    : [field("level", ["easy", "normal", "hard"].map((level) => [level, level])), first, field("count", ["4", "8", "12", "24"].map((n) => [n, n]))];
  $("sheets-options").replaceChildren(...fields);
}

function page(elements) {
  const svg = SVG.cloneNode();
  for (const [name, attributes, text] of elements) {
    const element = svg.appendChild(document.createElementNS(SVG.namespaceURI, name));
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.textContent = text;
  }
  return svg;
}

function drawPages() {
  const game = $("sheets-game").value;
  const { players = 2, ...options } = Object.fromEntries([...new FormData($("sheets-options"))].filter(([, value]) => value));
  if (game === PUZZLES) return runTask("teaching.puzzle_sheets", [], options.level, Number(options.first), Number(options.count));
  const files = [...ownFiles()].filter(([path]) => Object.values(options).includes(path));
  return runTask("teaching.game_sheets", files, game, Number(players), options);
}

async function preview() {
  const drawing = ++drawings, said = tag("div");
  $("sheets-print").disabled = true;
  $("sheets-pages").replaceChildren();
  $("sheets-said").replaceChildren("Drawing…");
  const pages = $("sheets-options").reportValidity() && (await attempt(said, drawPages));
  if (drawing !== drawings) return;
  $("sheets-said").replaceChildren(said);
  if (!pages) return;
  said.append(`${pages.length} page${pages.length > 1 ? "s" : ""}, for A4 or Letter.`);
  $("sheets-pages").replaceChildren(...pages.map(page));
  $("sheets-print").disabled = false;
}

async function open() {
  if (!games) {
    games = await attempt($("sheets-said"), () => runTask("teaching.sheet_choices", []));
    if (!games) return;
    const wordGame = pastedList() && games.find(({ options }) => options.some(({ key }) => key === "list"));
    $("sheets-game").replaceChildren(...games.map((each) => new Option(each.title, each.game, false, each === wordGame)), new Option("Fleet puzzles", PUZZLES));
  }
  showFields();
  await preview();
}

for (const button of document.querySelectorAll("[data-opens=sheets]")) button.onclick = open;
$("sheets-game").onchange = open;
$("sheets-options").onchange = preview;
$("sheets-options").onsubmit = (event) => event.preventDefault();
