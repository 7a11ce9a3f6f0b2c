// What the page loads to run Python, and the errands that it runs.

export const beside = (name) => new URL(name, import.meta.url);

// Something is wrong with what the user gave, and the message says what.
export class Refusal extends Error {}

async function fetched(name, count = () => {}) {
  const response = await fetch(beside(name));
  if (!response.ok) throw new Error(`${name}: the server said ${response.status}`);
  const counting = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counting);
}

const whole = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

// The files in publishing.py's pack.
async function unpacked(name, count) {
  const bytes = await whole((await fetched(name, count)).pipeThrough(new DecompressionStream("gzip")));
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([path, size]) => [path, bytes.subarray(at, (at += size))]);
}

// The files in a zip of ours, in which each header gives its file's size.
export async function unzipped(name) {
  const bytes = await whole(await fetched(name)), view = new DataView(bytes.buffer), files = [];
  for (let at = 0; view.getUint32(at) === 0x504b0304; ) {
    const size = view.getUint32(at + 18, true), named = view.getUint16(at + 26, true);
    const path = new TextDecoder().decode(bytes.subarray(at + 30, (at += 30 + named)));
    const deflated = new Response(bytes.subarray(at, (at += size))).body;
    files.push([path, await whole(deflated.pipeThrough(new DecompressionStream("deflate-raw")))]);
  }
  return files;
}

export const kit = {};

export async function load(count) {
  [kit.wasm, kit.firmware] = await Promise.all([
    fetched("micropython.wasm", count).then(whole),
    unpacked("firmware.pack", count),
  ]);
}

export function errand(name, files, ...details) {
  const worker = new Worker(beside("errand-worker.js"), { type: "module" });
  worker.postMessage({ kit, name, files, details });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.refusal ? reject(new Refusal(data.refusal)) : resolve(data.result));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? "a part of the page could not be loaded"));
    };
  }).finally(() => worker.terminate());
}
