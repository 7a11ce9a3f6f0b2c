// Bytes as text, which is how they pass to Python and back.

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
export const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
export const randomHex = (size) => toHex(crypto.getRandomValues(new Uint8Array(size)));
