// The page's menu, its dialogs, and its notices.

import { $, Refusal, download, tag } from "./dom.js";

export function closeDialogs(except) {
  for (const dialog of document.querySelectorAll("dialog[open]")) if (dialog.id !== except) dialog.close();
}

export function openDialog(id) {
  closeDialogs(id);
  if (!$(id).open) $(id).showModal();
}

export const action = (name, onclick, ariaLabel = null) => tag("button", { onclick, ariaLabel }, name);

// One of a kind at a time. Without a text it is taken away.
export function notice(kind, text, name, use) {
  $(`notice-${kind}`)?.remove();
  if (!text) return;
  const close = action("×", () => notice(kind), "Close");
  const buttons = name ? [action(name, use), close] : [close];
  $("notices").append(tag("div", { id: `notice-${kind}` }, tag("p", {}, text), ...buttons));
}

export const say = (place, text, className = "") => place.append(tag("p", { className }, text));

// Do some work, with whatever goes wrong as one line in `place`.
export async function attempt(place, work) {
  try {
    return await work();
  } catch (error) {
    say(place, error instanceof Refusal ? error.message : `That did not work: ${error.message}`, "bad");
  }
}

export function offer(name, bytes) {
  const address = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  download(address, name);
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

// A button that asks for files.
export function chooser(button, multiple, use) {
  const input = tag("input", { type: "file", multiple, hidden: true });
  input.onchange = async () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) await use(files);
  };
  button.after(input);
  button.onclick = () => input.click();
}

const showMenu = (shown) => $("menu").setAttribute("aria-expanded", shown);
addEventListener("click", ({ target }) => {
  showMenu(target === $("menu") && $("menu").ariaExpanded === "false");
  if (target.dataset.opens) openDialog(target.dataset.opens);
});
for (const dialog of document.querySelectorAll("dialog")) {
  const close = action("×", () => dialog.close(), "Close");
  close.className = "close";
  dialog.prepend(close);
  // The button that opened it would take Enter and Space from the badge.
  dialog.onclose = () => document.querySelector("dialog[open]") || document.activeElement.blur();
}
