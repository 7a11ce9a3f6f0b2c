// Printing while a dialog with a preview is open prints that preview, and nothing else.

import { $, tag } from "../dom.js";

// A dialog cannot run on over several pages, so its preview is copied out of it.
addEventListener("beforeprint", () => {
  $("printed")?.remove();
  const preview = document.querySelector("dialog[open] .printable")?.cloneNode(true);
  if (preview?.firstChild) document.body.append(tag("div", { id: "printed", className: "printable" }, ...preview.children));
});
addEventListener("afterprint", () => $("printed")?.remove());
for (const button of document.querySelectorAll("button.print")) button.onclick = () => print();
