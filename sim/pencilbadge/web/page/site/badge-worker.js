// Keeps one badge running in real time, off the page's thread. The first message switches it on.

import { switchOn } from "./firmware.js";

const SLICE_MS = 12; // of work, between looks at the messages
const KEEP_MS = 300; // after the last press

let firmware, timer, keeper;
let presses = 0, reported = 0; // holds, releases and touches that have come
const early = [];
// A timer would wait 4 ms each time.
const soon = new MessageChannel();
let called = false;

function wake(ms = 0) {
  clearTimeout(timer);
  if (ms) timer = setTimeout(work, ms);
  else if (!called) soon.port2.postMessage((called = true));
}

soon.port1.onmessage = () => {
  called = false;
  work();
};

function work() {
  const until = performance.now() + SLICE_MS;
  let nap;
  const all = {};
  do {
    const { sent, tone, nap: wanted, ...news } = firmware.step();
    nap = wanted;
    if (sent) postMessage({ sent });
    if (tone) postMessage({ tone, at: Date.now() });
    Object.assign(all, news);
  } while (!nap && !all.restart && performance.now() < until);
  if (reported < presses) all.presses = reported = presses;
  if (all.drawn) all.frame = firmware.frame();
  if (all.synced || all.restart) all.saves = firmware.saves();
  if (Object.keys(all).length) postMessage(all);
  if (all.restart) close();
  else wake(nap);
}

function obey([action, ...details]) {
  firmware[action](...details);
  if (["hold", "release", "touch"].includes(action)) {
    presses++;
    clearTimeout(keeper);
    keeper = setTimeout(() => obey(["keep"]), KEEP_MS);
  }
  wake();
}

onmessage = async ({ data: start }) => {
  onmessage = ({ data }) => (firmware ? obey(data) : early.push(data));
  const random = (size) => crypto.getRandomValues(new Uint8Array(size));
  try {
    firmware = await switchOn(start, () => performance.now(), random);
  } catch (error) {
    return reportError(error);
  }
  early.forEach(obey);
  wake();
};
