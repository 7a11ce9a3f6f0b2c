// Plays the badges' tones, a little late, so that their rhythm survives the trip to the page.

const DELAY = 0.06; // seconds
let context;
let master;
let muted = false;
let offset = -Infinity; // from the badges' clock to the context's
const voices = [];

// Browsers allow sound only after a key or a click.
for (const type of ["keydown", "pointerup", "gamepadconnected"]) {
  addEventListener(type, () => {
    if (!context) {
      context = new AudioContext();
      master = new GainNode(context, { gain: muted ? 0 : 1 });
      master.connect(context.destination);
    }
    context.resume();
  });
}

export function setSound(on) {
  muted = !on;
  if (master) master.gain.value = on ? 1 : 0;
}

function voice() {
  const oscillator = new OscillatorNode(context, { type: "triangle" });
  const level = new GainNode(context, { gain: 0 });
  oscillator.connect(level).connect(master);
  oscillator.start();
  return { oscillator, level };
}

// Without a `length`, in ms, it sounds until the next call.
export function tone(badge, ms, hertz, volume, length) {
  if (context?.state !== "running") return;
  const { oscillator, level } = (voices[badge] ??= voice());
  const ahead = ms / 1000 + offset - context.currentTime;
  if (ahead < 0 || ahead > 4 * DELAY) offset = context.currentTime + DELAY - ms / 1000;
  const when = ms / 1000 + offset;
  if (hertz) oscillator.frequency.setValueAtTime(hertz, when);
  level.gain.cancelScheduledValues(when);
  level.gain.setTargetAtTime(0.35 * volume, when, 0.002); // a sudden step would click
  if (length) level.gain.setTargetAtTime(0, when + length / 1000, 0.002);
}
