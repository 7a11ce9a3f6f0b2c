// Invitations: makes them, follows them, and shows who is in the room. Until then, nothing in
// network/ is loaded and no relay is contacted.

import { notice, openDialog } from "../dialogs.js";
import { $, tag } from "../dom.js";
import { randomHex } from "./hex.js";
import { bothBadges, ring } from "./ring.js";
import { rooms } from "./rooms.js";
import { runtime } from "./tasks.js";

const KEY_SIZE = 32; // bytes
const RETRY_MS = 3000;
const ON_LINK_MS = 1000; // a badge that is on Link has sent something within this time

const { relay, address } = document.body.dataset;
const [badge] = bothBadges;
let worker, retry;

function show({ ready, sentence, rows }) {
  $("room-bar").textContent = $("room-said").textContent = sentence;
  $("room-bar").className = ready ? "ready" : "";
  $("room-said").className = ready ? "good" : "";
  $("room-play").textContent = ready ? "Play" : "Back to the badge";
  $("room-badges").replaceChildren(...rows.map(([name, state]) => tag("li", {}, tag("b", {}, name), state)));
}

async function showLink(key) {
  const link = new URL(address || location.pathname, location);
  link.hash = `room=${key}`;
  $("room-link").value = link;
  $("copy-room").textContent = "Copy";
  $("only-here").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(link.hostname);
  $("qr").hidden = true;
  const { generate } = await import("./network/libraries/qr.js");
  generate($("room-link").value).toCanvas($("qr"), { off: [255, 255, 255, 255] });
  $("qr").hidden = false;
}

function connect(key) {
  const memory = rooms.memory(key);
  worker = new Worker(new URL("network/room-worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ runtime, key, memory, relay: new URL(relay, location).href.replace(/^http/, "ws") });
  worker.onmessage = ({ data: { slot, bytes, view } }) => {
    if (bytes) return ring.receive(slot, bytes);
    show(view);
    rooms.remember(key, view.memory);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    show({ sentence: "A part of the page did not load. Trying again…", rows: [] });
    retry = setTimeout(connect, RETRY_MS, key);
  };
  ring.room = (slot, bytes) => worker.postMessage([slot, bytes]);
  showLink(key).catch(() => {}); // the link is there without its QR code
}

function showRoom(inRoom) {
  $("room-bar").hidden = !inRoom;
  document.body.classList.toggle("in-room", inRoom);
}

export function leaveForNow() {
  clearTimeout(retry);
  worker?.terminate();
  worker = ring.room = undefined;
  showRoom(false);
}

// The badge goes on with the room's unfinished match, or else to the lobby.
function enter(key, moveTheBadge = true) {
  leaveForNow();
  for (const kind of ["room", "invite", "unfinished"]) notice(kind);
  rooms.current = key;
  show({ sentence: "Connecting…", rows: [] });
  showRoom(true);
  connect(key);
  if (moveTheBadge) badge.follow({ room: rooms.memory(key).match ?? "" });
}

function invite() {
  if (relay && !worker) enter(randomHex(KEY_SIZE), performance.now() - ring.sentAt > ON_LINK_MS);
  openDialog("inviting");
}

// The key leaves the address at once, so that it is not bookmarked or passed on by mistake.
function followTheAddress() {
  const carried = new URLSearchParams(location.hash.slice(1)).get("room");
  if (carried === null || $("elsewhere").open) return;
  history.replaceState(null, "", location.pathname + location.search);
  const key = carried.match(/^[0-9a-f]{64}\b/i)?.[0].toLowerCase();
  if (!key) notice("room", "That invitation is not whole. Ask your friend to send it again.");
  else if (!relay) openDialog("inviting");
  else enter(key);
}

export function followInvitations() {
  $("invite").disabled = false;
  addEventListener("hashchange", followTheAddress);
  followTheAddress();
  if (!relay || worker) return;
  if (rooms.current) enter(rooms.current);
  else offerToGoOn();
}

function offerToGoOn() {
  const [key, memory] = rooms.unfinished() ?? [];
  if (key) notice("unfinished", `Your match with ${memory.with || "a friend"} is not finished.`, "Go on", () => enter(key));
}

// The badge itself speaks only of cables.
let screen;
new MutationObserver(() => {
  if (screen === badge.state.screen) return;
  screen = badge.state.screen;
  const alone = relay && !worker && !ring.port && !document.body.classList.contains("several");
  notice("invite", alone && screen === "meeting" && "No cable? Play with a friend's phone.", "Invite", invite);
  if (alone && screen === "lost") offerToGoOn();
}).observe(badge.element, { attributeFilter: ["data-screen"] });

$("no-relay").hidden = Boolean(relay);
$("invitation").hidden = !relay;
$("send-room").hidden = !navigator.share;
$("invite").onclick = invite;
$("room-play").onclick = () => $("inviting").close();
$("send-room").onclick = () => navigator.share({ url: $("room-link").value }).catch(() => {}); // Cancel
$("copy-room").onclick = () => {
  $("room-link").select();
  // Unlike navigator.clipboard, this works over plain http.
  if (document.execCommand("copy")) $("copy-room").textContent = "Copied";
};
$("leave-room").onclick = () => {
  leaveForNow();
  rooms.forget(rooms.current);
  rooms.current = null;
  $("inviting").close();
};
