// Fetches MicroPython and the firmware, and runs the functions of guest/tasks.py, each in a worker of its own.

import { Refusal } from "../dom.js";
import { allBytes, unpack } from "./pack.js";

// One of the site's own files, as a stream. `count` hears of each piece's size.
export async function fetchFile(name, count = () => {}) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: the server said ${response.status}`);
  const counting = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counting);
}

export const runtime = {}; // what python.js starts from

export async function loadRuntime(count) {
  [runtime.wasm, runtime.firmware] = await Promise.all([
    fetchFile("micropython.wasm", count).then(allBytes),
    fetchFile("firmware.pack", count).then(unpack),
  ]);
}

export function runTask(name, files, ...details) {
  const worker = new Worker(new URL("task-worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ runtime, name, files, details });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.refusal ? reject(new Refusal(data.refusal)) : resolve(data.result));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? "a part of the page could not be loaded"));
    };
  }).finally(() => worker.terminate());
}
