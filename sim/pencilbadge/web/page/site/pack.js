// A pack is many files in one. Gzipped, it has a line of JSON with their names and sizes, and then their contents.

export const LARGEST_PACK = 64 << 20; // bytes, unpacked

export const allBytes = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

// `files` are names and bytes.
export function pack(files) {
  const index = JSON.stringify(files.map(([name, data]) => [name, data.length]));
  const whole = new Blob([index, "\n", ...files.map(([, data]) => data)]);
  return allBytes(whole.stream().pipeThrough(new CompressionStream("gzip")));
}

// The names and bytes of the files. It throws a RangeError if they are too large.
export async function unpack(stream) {
  const reader = stream.pipeThrough(new DecompressionStream("gzip")).getReader(), pieces = [];
  for (let size = 0, read; !(read = await reader.read()).done; pieces.push(read.value)) {
    size += read.value.length;
    if (size > LARGEST_PACK) throw new RangeError("the pack is too large");
  }
  const bytes = await allBytes(new Blob(pieces));
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  // Copies, or storing one file would store all that it is a view of.
  const files = index.map(([name, size]) => [name, bytes.slice(at, (at += size))]);
  if (at !== bytes.length) throw new Error("the pack's index is wrong");
  return files;
}
