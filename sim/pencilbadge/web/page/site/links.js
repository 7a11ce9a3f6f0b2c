// Follows an address that carries something to play. That goes after the #, so no server sees it,
// and it is only ever data: the badge or `check` judges it, and the page shows it as text.

import { badges } from "../badges.js";
import { notice } from "../dialogs.js";
import { bringFromLink } from "./files.js";
import { CARRIED, LONGEST_LINK } from "./sharing.js";

const LONGEST_FIELD = 48; // characters of a code, a puzzle or a name

export function followTheLink() {
  const carried = location.hash.slice(1), fields = new URLSearchParams(carried);
  // A tab that has lost the saves keeps the link for when it has them again.
  if (!carried || document.querySelector("#elsewhere[open]")) return;
  // Once followed it is gone, or a reload would start its match again.
  history.replaceState(null, "", location.pathname + location.search);
  notice("link");
  if (carried.length > LONGEST_LINK) return notice("link", "That link is too long, so it was left alone.");
  const field = (key) => [...(fields.get(key) ?? "").trim()].slice(0, LONGEST_FIELD).join("");
  for (const [kind, key] of Object.entries(CARRIED)) {
    if (fields.has(key)) return bringFromLink(kind, fields.get(key), field("name"), field("code"));
  }
  const key = ["code", "puzzle"].find(field);
  if (key) badges[0].follow({ [key]: field(key) });
  else notice("link", "That link carries nothing that this page knows.");
}
