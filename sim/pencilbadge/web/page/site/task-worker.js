// Runs one of guest/tasks.py.

import { guest, startPython } from "./python.js";

onmessage = async ({ data: { runtime, name, files, details } }) => {
  try {
    const given = files.map(([path, data]) => [`given/${path}`, data]);
    const python = await startPython(runtime, [["given", null], ...given]);
    const answer = guest(python, "tasks").run(name, JSON.stringify(details));
    postMessage(JSON.parse(answer, (_, value) => (value?.file ? python.FS.readFile(value.file) : value)));
  } catch (error) {
    reportError(error);
  }
};
