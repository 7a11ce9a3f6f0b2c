// Runs cases.py on the site's MicroPython: one line of JSON in, and one line out.
// The working folder holds the runtime. The arguments are the firmware's folder and cases.py.

import { readFileSync, readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [firmware, cases] = process.argv.slice(2);
const { loadMicroPython } = await import(pathToFileURL("micropython.mjs"));
const python = await loadMicroPython({ pystack: 16 * 1024 });

function copy(folder) {
  python.FS.mkdirTree(folder);
  for (const entry of readdirSync(firmware + folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) copy(path);
    else if (/\.(py|txt)$/.test(path)) python.FS.writeFile(path, readFileSync(firmware + path));
  }
}

copy("/lib");
copy("/games");
python.FS.writeFile("/__future__.py", "annotations = None"); // CircuitPython has it built in
python.FS.writeFile("/cases.py", readFileSync(cases));
python.runPython("import sys; sys.path[:] = ['/lib', '/']; from cases import run");
const run = python.globals.get("run");
for await (const request of createInterface({ input: process.stdin })) console.log(run(request));
