// Talks to the simulator. Actions go one request at a time, so that they arrive in order.

let waiting = [];
let sending = Promise.resolve();

export function act(...action) {
  waiting.push(action);
  if (waiting.length === 1) sending = sending.then(send);
  return sending;
}

async function send() {
  const body = JSON.stringify(waiting);
  waiting = [];
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  // If the simulator has stopped, the event stream says so.
  await fetch("do", request).catch(() => {});
}

export function follow(onChange, onLost) {
  const events = new EventSource("events");
  events.onmessage = (message) => onChange(JSON.parse(message.data));
  events.onerror = () => {
    onLost();
    events.onopen = () => location.reload(); // it may be back with other badges
  };
}
