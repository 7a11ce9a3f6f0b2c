// Keeps the page in a room: it joins guest/room.py to the relay. The first message starts it.
// It is a worker because a browser slows the timers of a page that is out of sight.

import { fromHex, randomHex, toHex } from "../hex.js";
import { guest, startPython } from "../python.js";
import mqtt from "./libraries/mqtt.js";
import { sealWith } from "./sealing.js";

const TICK_MS = 100, VISIT_SIZE = 8; // as in portable/room.py

let room, seal, relay, client, shown;
const now = () => Math.floor(performance.now());

function pass(traffic) {
  const [outbox, arrived] = JSON.parse(traffic);
  for (const [to, message] of outbox) client.publish(seal.topic(to), seal.close(seal.topic(to), message));
  for (const [slot, data] of arrived) postMessage({ slot, bytes: fromHex(data) });
  if (outbox.some(([to]) => !to)) report(); // an announcement: what it says must outlast a reload
}

function report() {
  const view = room.look();
  if (view !== shown) postMessage({ view: JSON.parse((shown = view)) });
}

function dial(visit, goodbye) {
  const everybody = seal.topic("");
  client?.end(true);
  const mine = (client = mqtt.connect(relay, {
    clientId: visit,
    username: seal.room, // lets a relay keep this client to the one room
    will: { topic: everybody, payload: seal.close(everybody, goodbye) },
    reconnectPeriod: 0,
    timerVariant: "native",
  }));
  const on = (event, act) => mine.on(event, (...details) => mine === client && act(...details));
  on("connect", () => mine.subscribe([everybody, seal.topic(visit)], (error) => error || mine !== client || pass(room.connected(now()))));
  on("message", (topic, sealed) => {
    const message = seal.open(topic, sealed);
    if (message) pass(room.hear(message, now()));
  });
  on("error", () => mine.end(true));
  on("close", () => {
    client = undefined;
    room.hang_up(now());
  });
}

function tick() {
  const visit = randomHex(VISIT_SIZE), goodbye = room.dial(visit, now());
  if (goodbye) dial(visit, goodbye);
  pass(room.tick(now()));
  report();
}

onmessage = async ({ data: start }) => {
  onmessage = ({ data: [slot, bytes] }) => room && pass(room.send(slot, toHex(bytes), now()));
  try {
    const python = await startPython(start.runtime, []);
    const { dial, connected, hang_up, send, hear, tick, look } = guest(python, "room").PageRoom(JSON.stringify(start.memory));
    room = { dial, connected, hang_up, send, hear, tick, look };
  } catch (error) {
    return reportError(error);
  }
  [seal, relay] = [sealWith(start.key), start.relay];
  setInterval(tick, TICK_MS);
};
