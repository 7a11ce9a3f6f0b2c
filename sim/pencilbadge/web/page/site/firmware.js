// One badge's firmware, a pass of its loop at a time. It is given its clock and its chance.

import { dayNumber } from "../calendar.js";
import { fromHex, toHex } from "./hex.js";
import { guest, put, startPython } from "./python.js";

// From five, six and five bits to a canvas's four bytes.
function colours(glass) {
  const pixels = new Uint16Array(glass.buffer);
  const rgba = new Uint8ClampedArray(4 * pixels.length).fill(255);
  pixels.forEach((pixel, n) => {
    rgba[4 * n] = Math.floor(((pixel >> 11) * 255) / 31);
    rgba[4 * n + 1] = Math.floor((((pixel >> 5) & 63) * 255) / 63);
    rgba[4 * n + 2] = Math.floor(((pixel & 31) * 255) / 31);
  });
  return rgba;
}

export async function switchOn({ runtime, board, files, nvm = "ff".repeat(8192), cold = true }, now, random) {
  const python = await startPython(runtime, files);
  const { FS } = python;
  python.registerJsModule("host", { now, today: () => dayNumber(new Date()), random: (size) => toHex(random(size)) });
  const { Badge, GLASS } = guest(python, "badge");
  const { change, touch, receive, follow, keep, step } = Badge(JSON.stringify(board), nvm, cold);
  return {
    hold: (button) => change(button, true),
    release: (button) => change(button, false),
    touch: (event) => touch(JSON.stringify(event)),
    receive: (bytes) => receive(toHex(bytes)),
    follow,
    file: (name, data) => (data ? put(FS, `/${name}`, data) : FS.analyzePath(`/${name}`).exists && FS.unlink(`/${name}`)),
    keep,
    step() {
      const news = JSON.parse(step());
      if (news.sent) news.sent = fromHex(news.sent);
      return news;
    },
    frame: () => colours(FS.readFile(GLASS)),
    saves: () => FS.readdir("/").filter((name) => name.endsWith(".sav")).map((name) => [name, FS.readFile(`/${name}`)]),
  };
}
