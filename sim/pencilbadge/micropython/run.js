// Reads a program and its files as JSON from stdin, and runs it. See __init__.py.

import { json } from "node:stream/consumers";
import { BOARDS } from "./boards.js";
import { loadMicroPython } from "./micropython.js";

const [code, files] = await json(process.stdin);
const python = await loadMicroPython({ pystack: 16 * 1024 });
for (const [name, data] of Object.entries(files)) {
  python.FS.mkdirTree(`/${name}`.replace(/[^/]*$/, ""));
  python.FS.writeFile(`/${name}`, Buffer.from(data, "base64"));
}
python.registerJsModule("node", {
  // Python's own `print` passes one character at a time, which is slow.
  print: (line) => console.log(line),
  print_file: (label, path) => console.log(label, Buffer.from(python.FS.readFile(path)).toString("base64")),
  PYBADGE: JSON.stringify(BOARDS.pybadge),
});
try {
  python.runPython("import sys; sys.path[:] = ['/', '/lib', '/host']; steps = ()");
  python.runPython(code);
  python.runPython("def step():\n for _ in steps: return True");
  const step = python.globals.get("step");
  while (step());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
