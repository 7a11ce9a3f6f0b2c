// Puts the firmware on a real badge. Python decides every step, on a copy of the drive.

import { attempt, bytesOf, say } from "../dialogs.js";
import { $, Refusal } from "../dom.js";
import { allBytes } from "./pack.js";
import { fetchFile, runTask } from "./tasks.js";

const PROBE = "pencilbadge.part";
// What computers keep on any drive, and may not let us read.
const SYSTEMS_OWN = /^(System Volume Information|\.Trashes|\.Spotlight-V100|\.fseventsd|\$RECYCLE\.BIN)$/i;
const MARKS = /^(boot_out|info_uf2)\.txt$/i;

async function read(folder, wanted, under = "drive/") {
  const found = [];
  for await (const [name, entry] of folder.entries()) {
    if (!wanted(name, entry)) continue;
    if (entry.kind === "file") found.push([under + name, await bytesOf(await entry.getFile())]);
    else found.push([under + name, null], ...(await read(entry, wanted, `${under}${name}/`)));
  }
  return found;
}

async function reach(root, path, create) {
  const folders = path.split("/"), name = folders.pop();
  for (const folder of folders) root = await root.getDirectoryHandle(folder, { create });
  return [root, name];
}

const STEPS = {
  tell: (root, line) => say($("install-said"), line),
  folder: (root, path) => reach(root, `${path}/`, true),
  async write(root, path, data) {
    const [folder, name] = await reach(root, path, true);
    const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
    await stream.write(data);
    await stream.close();
  },
  async remove(root, path) {
    try {
      const [folder, name] = await reach(root, path, false);
      await folder.removeEntry(name, { recursive: true });
    } catch (error) {
      if (error.name !== "NotFoundError") throw error; // only macOS has the twins that are removed
    }
  },
};

// The site holds the release just once, as the first file of its zip. release/unpacker.py has the format.
async function readRelease() {
  const zip = await allBytes(await fetchFile("pencilbadge.zip")), numbers = new DataView(zip.buffer);
  const start = 30 + numbers.getUint16(26, true), end = start + numbers.getUint32(18, true), pieces = [];
  for (let at = start + 4; at < end; at += 2 + numbers.getUint16(at, true)) {
    const piece = new Blob([zip.subarray(at + 2, at + 2 + numbers.getUint16(at, true))]);
    pieces.push(await allBytes(piece.stream().pipeThrough(new DecompressionStream("deflate"))));
  }
  const index = new TextDecoder().decode(pieces.shift()), contents = await allBytes(new Blob(pieces));
  let at = 0;
  const files = [...index.matchAll(/(\d+) (.+)/g)].map(([, size, name]) => [`release/${name}`, contents.slice(at, (at += +size))]);
  return files.filter(([name]) => name !== "release/lib/pencil/manifest.txt"); // each install makes its own
}

async function install(root) {
  const title = root.name.replace(/^[\\/]?$/, "The drive"); // Windows names a drive's root so
  // Nothing more is read of a folder that is not a badge's, such as somebody's whole disk.
  const marks = await read(root, (name, entry) => entry.kind === "file" && MARKS.test(name));
  await runTask("recognise", [["drive", null], ...marks], title);
  const release = await readRelease();
  const drive = await read(root, (name) => !SYSTEMS_OWN.test(name));
  const { steps, readOnly } = await runTask("install", [...drive, ...release], title);
  if (steps.some(([kind]) => kind !== "tell")) {
    await STEPS.write(root, PROBE, "").catch(() => Promise.reject(new Refusal(readOnly)));
    await STEPS.remove(root, PROBE);
  }
  for (const [n, [kind, ...details]] of steps.entries()) {
    $("installing").value = n / steps.length;
    try {
      await STEPS[kind](root, ...details);
    } catch (error) {
      throw new Refusal(`${title}: the install was cut short (${error.message}); run it again`);
    }
  }
}

const stay = (event) => event.preventDefault();

$("pick-drive").onclick = () => {
  $("install-said").replaceChildren();
  return attempt($("install-said"), async () => {
    const root = await showDirectoryPicker({ id: "circuitpy", mode: "readwrite" }).catch((error) => {
      if (error.name !== "AbortError") throw error; // which is the user's Cancel
    });
    if (!root) return;
    const working = (on) => {
      $("pick-drive").disabled = on;
      $("installing").hidden = !on;
      $("installing").removeAttribute("value");
      (on ? addEventListener : removeEventListener)("beforeunload", stay);
    };
    working(true);
    await install(root).finally(() => working(false));
  });
};

$("by-folder").hidden = $("by-hand").open = !window.showDirectoryPicker;
