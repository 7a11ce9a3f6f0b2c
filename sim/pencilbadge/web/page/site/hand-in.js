// A pupil's hand-in: their work on a list, as a link or a file to give to the teacher.

import { action, attempt, offer, say } from "../dialogs.js";
import { $, tag } from "../dom.js";
import { linkRow } from "./sharing.js";
import { storage } from "./storage.js";
import { runTask } from "./tasks.js";

const SAVES = "pencilbadge.sav";

function card({ pupil, list, carried }) {
  const row = linkRow(carried, `${pupil}: ${list}`), link = row.querySelector("input").value;
  row.append(action("Download", () => offer(`${pupil} ${list} hand-in.txt`, `${link}\n`), `Download ${list}`));
  return row;
}

async function show() {
  const said = tag("div");
  $("hand-ins").replaceChildren(said);
  await attempt(said, async () => {
    const work = await runTask("teaching.own_work", storage.files.has(SAVES) ? [[SAVES, storage.files.get(SAVES)]] : []);
    said.append(...work.map(card));
    if (!work.length) say(said, "There is nothing to hand in yet. Practise your words first.");
    if (work[0]?.pupil.startsWith("Player ")) say(said, "Your teacher will not know who this is from. Type your name on the badge first.", "bad");
    said.querySelector("button")?.focus();
  });
}

export const offerHandIn = () => ($("hand-in-button").hidden = !storage.names(/^words\//).length);

storage.addEventListener("change", offerHandIn);
$("hand-in-button").onclick = show;
