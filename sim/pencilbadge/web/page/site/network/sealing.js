// A room's topics, and the seal on its messages. The desktop's twin is network/sealing.py.

import { fromHex, toHex } from "../hex.js";
import { xchacha20poly1305 } from "./libraries/chacha.js";

const NONCE = 24, LARGEST_SEALED = 1024; // bytes

// The key, the addresses and the opened messages are all in hex.
export function sealWith(key) {
  const cipher = (nonce, topic) => xchacha20poly1305(fromHex(key), nonce, new TextEncoder().encode(topic));
  // It follows from the key, and tells nothing of it.
  const room = toHex(cipher(new Uint8Array(NONCE), "").encrypt(new Uint8Array()));
  return {
    room,
    topic: (to) => `pencilbadge/${room}/${to || "all"}`,
    close(topic, message) {
      const nonce = crypto.getRandomValues(new Uint8Array(NONCE));
      return Uint8Array.of(...nonce, ...cipher(nonce, topic).encrypt(fromHex(message)));
    },
    open(topic, sealed) {
      if (sealed.length > LARGEST_SEALED) return undefined;
      const bytes = new Uint8Array(sealed);
      try {
        return toHex(cipher(bytes.slice(0, NONCE), topic).decrypt(bytes.slice(NONCE)));
      } catch {
        return undefined;
      }
    },
  };
}
