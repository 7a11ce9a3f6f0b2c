// MicroPython, with the firmware's files.

import { loadMicroPython } from "./micropython.js";

export function put(FS, path, data) {
  FS.mkdirTree(data ? path.slice(0, path.lastIndexOf("/")) || "/" : path);
  if (data) FS.writeFile(path, data);
}

// `files` maps paths to bytes, or to null for a folder. There can be one interpreter in a worker.
export async function startPython({ wasm, firmware }, files) {
  const url = URL.createObjectURL(new Blob([wasm], { type: "application/wasm" }));
  const python = await loadMicroPython({ url, pystack: 16 * 1024 });
  URL.revokeObjectURL(url);
  for (const [name, data] of [...firmware, ...files]) put(python.FS, `/${name}`, data);
  python.runPython("import sys; sys.path[0] = '/'; sys.path.append('/host')");
  return python;
}

export function guest(python, name) {
  python.runPython(`import pencilbadge.web.guest.${name} as guest`);
  return python.globals.get("guest");
}
