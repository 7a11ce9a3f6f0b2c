// Follows an address that carries something to play. That goes after the #, so no server sees it,
// and it is only ever data: the badge or `check` judges it, and the page shows it as text.

import { badges } from "../badges.js";
import { notice } from "../dialogs.js";
import { $ } from "../dom.js";
import { followClassLink } from "./class-link.js";
import { bringFromLink } from "./files.js";
import { addTextToReport } from "./report.js";
import { CARRIED, LONGEST_LINK } from "./sharing.js";

const LONGEST_FIELD = 48; // characters of a code, a puzzle or a name
let followed; // the address changes before its event comes, so it may already hold a newer link

// The link stays in the address while it is on offer, so that a reload offers it again. After that
// it must go, or a reload would start its match again. A tab that has lost the saves keeps it.
function forgetIfDone() {
  const onOffer = badges[0].link || ($("files").open && !$("from-link").hidden) || $("elsewhere").open;
  if (location.hash !== followed || onOffer) return;
  history.replaceState(null, "", location.pathname + location.search);
  followed = undefined;
}

function follow(carried) {
  if (carried.length > LONGEST_LINK) return notice("link", "That link is too long, so it was left alone.");
  const fields = new URLSearchParams(carried);
  const field = (key) => [...(fields.get(key) ?? "").trim()].slice(0, LONGEST_FIELD).join("");
  if (fields.has("class")) return followClassLink(fields.get("class"));
  if (fields.has("handin")) return addTextToReport(carried, "The link");
  for (const [kind, key] of Object.entries(CARRIED)) {
    if (fields.has(key)) return bringFromLink(kind, fields.get(key), field("name"), field("code"));
  }
  const key = ["code", "puzzle"].find(field);
  if (key) badges[0].follow({ [key]: field(key) });
  else notice("link", "That link carries nothing that this page knows.");
}

async function followTheAddress() {
  if (!location.hash || $("elsewhere").open) return;
  notice("link");
  followed = location.hash;
  await follow(followed.slice(1));
  forgetIfDone();
}

export function followLinks() {
  badges[0].onfollowed = forgetIfDone;
  $("files").addEventListener("close", forgetIfDone);
  addEventListener("hashchange", followTheAddress);
  const { game } = document.body.dataset; // an author's, which the site was made to show
  if (game && !location.hash) badges[0].follow({ show: game });
  followTheAddress();
}
