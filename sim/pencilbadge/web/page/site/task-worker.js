// Runs one of guest/tasks.py.

import { guest, startPython } from "./python.js";

let ruler;

// In ems, and in the font that print.css gives the paper sheets.
function textWidth(text, bold) {
  ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
  ruler.font = `${bold ? "bold " : ""}100px Helvetica, Arial, sans-serif`;
  return ruler.measureText(text).width / 100;
}

onmessage = async ({ data: { runtime, name, files, details } }) => {
  try {
    const given = files.map(([path, data]) => [`given/${path}`, data]);
    const python = await startPython(runtime, [["given", null], ...given]);
    python.registerJsModule("host", { textWidth });
    const answer = guest(python, "tasks").run(name, JSON.stringify(details));
    postMessage(JSON.parse(answer, (_, value) => (value?.file ? python.FS.readFile(value.file) : value)));
  } catch (error) {
    reportError(error);
  }
};
