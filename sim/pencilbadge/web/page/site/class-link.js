// A class link: a teacher pastes the week's words and gets it, and it opens a pupil's practice.
// The list is packed, so that the link does not give its spellings away.

import { badges } from "../badges.js";
import { attempt, notice, say } from "../dialogs.js";
import { $, Refusal, tag } from "../dom.js";
import { askForColumn, encoded, fileName } from "./files.js";
import { pack, unpack } from "./pack.js";
import { linkRow } from "./sharing.js";
import { OWN_FILES, sameBytes, storage } from "./storage.js";
import { runTask } from "./tasks.js";

const TYPING_MS = 400; // after the last key, until the link is made
let edits = 0; // goes up whenever a link that is on its way becomes out of date

const toText = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replace(/[+/=]/g, (sign) => ({ "+": "-", "/": "_", "=": "" })[sign]);
const toBytes = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt());

// The list in the teacher's box, as a file's name and bytes; or nothing.
export function pastedList() {
  const text = $("class-text").value;
  return text.trim() ? [fileName($("class-name").value), encoded(text)] : undefined;
}

async function fill(place, [name, bytes]) {
  const found = await runTask("check", [[name, bytes]], name, "words");
  if (found.columns.length) {
    return askForColumn(place, found.columns, (line) => {
      $("class-text").value = line + $("class-text").value;
      makeLink();
    });
  }
  if (found.fault) throw new Refusal(`This list cannot be used: ${found.fault}.`);
  const row = linkRow(`class=${toText(await pack([[name, bytes]]))}`, "Link for your class");
  row.append(tag("a", { href: row.querySelector("input").value }, "Try it"));
  const lines = tag("div", { className: "lines" });
  say(lines, `${found.words.length} word${found.words.length > 1 ? "s" : ""}: ${found.words.join(", ")}`, "good");
  for (const note of found.notes) say(lines, note);
  place.append(row, lines);
}

// The old link goes at once, so that it is never taken for a link to the new words.
async function makeLink() {
  const edit = ++edits, list = pastedList(), place = tag("div");
  $("class-said").replaceChildren(list ? "Making the link…" : "");
  await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
  if (edit === edits && list) await attempt(place, () => fill(place, list));
  if (edit === edits) $("class-said").replaceChildren(place);
}

// Another list of the same name is kept, and the same list is never added twice.
export async function followClassLink(text) {
  const cut = "That class link is cut short or changed. Ask your teacher for it again.";
  try {
    const [[given, bytes]] = await unpack(new Blob([toBytes(text)]).stream());
    const name = fileName(given), wanted = `words/${name}`;
    if ((await runTask("check", [[name, bytes]], name, "words")).fault) return notice("link", cut);
    const twins = storage.names(OWN_FILES).filter((path) => path.toLowerCase().startsWith(wanted.replace(/\.\w+$/, "").toLowerCase()));
    const held = twins.find((path) => sameBytes(storage.files.get(path), bytes));
    const path = held ?? (storage.find(wanted) ? storage.nameForCopy(wanted) : wanted);
    if (!held) storage.set(path, bytes);
    badges[0].follow({ practise: path.split("/")[1] });
  } catch {
    notice("link", cut);
  }
}

$("class-name").value = `spellings ${new Date().toLocaleDateString("en-GB", { day: "numeric", month: "short" })}`;
$("class-words").oninput = ({ target }) => $("class-said").contains(target) || makeLink();
