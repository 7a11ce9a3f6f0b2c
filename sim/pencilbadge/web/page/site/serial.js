// Joins a real badge to the ring, over Web Serial, with the bytes of the cable.

import { attempt, say } from "../dialogs.js";
import { $ } from "../dom.js";
import { ring } from "./ring.js";

const SETTINGS = { baudRate: 115200, bufferSize: 4096 };
const MOST_UNSENT = 32; // writes that a badge has not taken; more are lost, as on a noisy wire

let leave; // while a port is open

function tell(text, className) {
  $("serial-said").replaceChildren();
  say($("serial-said"), text, className);
}

async function carry(port, reader, writer) {
  // A badge's other port is its console, where our byte 3 would be Ctrl-C. Every frame begins with
  // a zero and a console sends none, so nothing is written until one is heard.
  let unsent = 0;
  const end = {
    send(_, bytes) {
      if (unsent >= MOST_UNSENT) return;
      unsent++;
      writer.write(bytes).then(() => unsent--, () => {});
    },
  };
  await port.setSignals({ dataTerminalReady: true });
  tell("Now choose Link on the real badge. If this does not change, disconnect and pick its other port.");
  for (let read; !(read = await reader.read()).done; ) {
    if (!ring.port && read.value.includes(0)) {
      ring.port = end;
      tell("The real badge is on the cable. Close this, and choose Link here too.", "good");
    }
    if (ring.port) ring.pass(end, read.value);
  }
}

async function join() {
  const port = await navigator.serial.requestPort().catch((error) => {
    if (error.name !== "NotFoundError") throw error; // which is the user's Cancel
  });
  if (!port) return;
  try {
    await port.open(SETTINGS);
  } catch {
    return tell("That port would not open. Another program or tab may be using it.", "bad");
  }
  const reader = port.readable.getReader(), writer = port.writable.getWriter();
  leave = () => reader.cancel();
  $("connect").textContent = "Disconnect";
  const said = await carry(port, reader, writer).then(
    () => ["Disconnected."],
    () => ["The cable came out. Plug it in and connect again, and the match goes on.", "bad"],
  );
  leave = ring.port = undefined;
  reader.releaseLock();
  await writer.abort().catch(() => {});
  writer.releaseLock();
  await port.close().catch(() => {});
  $("connect").textContent = "Connect a real badge";
  tell(...said);
}

export const disconnect = () => leave?.();

$("connect").onclick = () => (leave ? leave() : attempt($("serial-said"), join));
if (!navigator.serial) {
  $("connect").disabled = true;
  tell("This browser cannot use serial ports here. Chrome and Edge on a computer can, over https.");
}
