// What this browser remembers of its rooms. It is kept apart from the saves, so that no backup
// holds a room's key. A room's memory is what guest/room.py gives.

const NAME = "pencilbadge rooms";
const MOST_ROOMS = 8;

function kept(place, value) {
  try {
    if (value !== undefined) window[place].setItem(NAME, JSON.stringify(value));
    return JSON.parse(window[place].getItem(NAME));
  } catch {
    return null; // the browser forbids storing; the invitation still leads back
  }
}

const all = () => kept("localStorage") ?? []; // keys and memories, the latest first

export const rooms = {
  // The key of the room that this tab is in, and goes back to after a reload.
  get current() {
    return kept("sessionStorage");
  },
  set current(key) {
    kept("sessionStorage", key);
  },

  memory: (key) => new Map(all()).get(key) ?? {},
  unfinished: () => all().find(([, memory]) => memory.match),

  // Other rooms are kept only for their unfinished matches, and a match may have moved to this one.
  remember(key, memory) {
    const others = all().filter(([other, { match }]) => other !== key && match && match !== memory.match);
    kept("localStorage", [[key, memory], ...others].slice(0, MOST_ROOMS));
  },

  forget: (key) => kept("localStorage", all().filter(([other]) => other !== key)),
};
