// A pack is many files in one. Gzipped, it has a line of JSON with their names and sizes, and then their contents.

export const allBytes = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

// The names and bytes of the files.
export async function unpack(stream) {
  const bytes = await allBytes(stream.pipeThrough(new DecompressionStream("gzip")));
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([path, size]) => [path, bytes.subarray(at, (at += size))]);
}
