// Makes the addresses that links.js follows.

import { action, attempt, openDialog } from "../dialogs.js";
import { $, Refusal, tag } from "../dom.js";
import { OWN_FILES, storage } from "./storage.js";
import { runTask } from "./tasks.js";

export const LONGEST_LINK = 16_000; // characters after the #
export const CARRIED = { words: "words", tracks: "track" }; // by folder, the key for a file's text

// A link to this page, in a field with a button to copy it. `carried` goes after its #.
export function linkRow(carried, label) {
  if (carried.length > LONGEST_LINK) throw new Refusal("That is too long for a link. Send the file instead.");
  const address = tag("input", { readOnly: true, value: new URL(`#${carried}`, location) });
  const copy = action("Copy", () => {
    address.select();
    navigator.clipboard?.writeText(address.value).then(() => (copy.textContent = "Copied"), () => {});
  });
  copy.className = "main";
  return tag("div", { className: "row" }, tag("label", {}, label, address), copy);
}

function share(fields) {
  const said = tag("div");
  openDialog("sharing");
  $("share-said").replaceChildren(said);
  return attempt(said, async () => {
    said.append(linkRow(String(new URLSearchParams(await fields())), "Your link"));
    said.querySelector("button").focus();
  });
}

async function carrying(path) {
  const [kind, name] = path.split("/");
  const text = await runTask("text", [[name, storage.files.get(path)]], name);
  return { name: name.replace(/\.txt$/, ""), [CARRIED[kind]]: text };
}

export const shareFile = (path) => share(() => carrying(path));

function onSubmit(id, fields) {
  $(id).onsubmit = (event) => {
    event.preventDefault();
    share(() => fields(Object.fromEntries(new FormData($(id)))));
  };
}

// A match that draws on one of the owner's lists takes it along.
onSubmit("share-code", async ({ code }) => {
  code = code.trim().toUpperCase();
  const path = await runTask("needs", storage.names(OWN_FILES).map((name) => [name, storage.files.get(name)]), code);
  return { code, ...(path && (await carrying(path))) };
});
onSubmit("share-puzzle", ({ level, number }) => ({ puzzle: `${level}-${Number(number)}` }));

// A link that is still shown would be taken for a link to what has since been typed or changed.
for (const type of ["input", "close"]) $("sharing").addEventListener(type, () => $("share-said").replaceChildren());
