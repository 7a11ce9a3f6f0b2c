// The puzzle of the day: its number, the streak, and the result as text to share.

import { badges, chosen } from "./badges.js";
import { dayNumber, daysBefore } from "./calendar.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { $ } from "./dom.js";

// `days` tells, by the number of each solved day, whether it took no hint. A streak that ended
// yesterday is still alive.
function streak(days, today) {
  const first = dayNumber(today) in days ? 0 : 1;
  let length = 0;
  while (dayNumber(daysBefore(today, first + length)) in days) length++;
  return length;
}

function result(days, today) {
  const number = dayNumber(today), length = streak(days, today);
  const week = [6, 5, 4, 3, 2, 1, 0].map((ago) => ({ true: "★", false: "✓" })[days[dayNumber(daysBefore(today, ago))]] ?? "·");
  const news = { true: "Solved with no hints!", false: "Solved, with a hint." }[days[number]] ?? "Not solved yet.";
  const lines = [`Pencilbadge puzzle of the day ${number}`, news, `${week.join(" ")}  Streak: ${length} day${length === 1 ? "" : "s"}`];
  // Nobody else can open the simulator's address.
  if (document.body.classList.contains("site")) lines.push(`${location.origin}${location.pathname}#puzzle=easy-${number}`);
  return lines;
}

function show() {
  const days = badges[chosen].state.days ?? {}, today = new Date(), solved = dayNumber(today) in days;
  const lines = result(days, today);
  $("daily-date").textContent = today.toLocaleDateString("en-GB", { dateStyle: "full" });
  $("daily-text").textContent = lines.slice(0, solved ? 4 : 3).join("\n");
  $("daily-play").textContent = solved ? "Play it again" : "Play";
  $("daily-play").className = solved ? "" : "main";
  $("daily-copy").textContent = "Copy my result";
  $("daily-copy").hidden = !solved;
  $("daily-share").hidden = !(solved && navigator.share);
  openDialog("daily");
}

// `tell` is given a badge's index, and an event for it.
export function offerTheDaily(tell) {
  $("daily-button").onclick = show;
  $("daily-play").onclick = () => {
    closeDialogs();
    tell(chosen, ["daily", dayNumber(new Date())]);
  };
  $("daily-copy").onclick = () => {
    getSelection().selectAllChildren($("daily-text")); // to copy by hand, if the browser will not
    navigator.clipboard?.writeText($("daily-text").textContent).then(() => ($("daily-copy").textContent = "Copied"), () => {});
  };
  $("daily-share").onclick = () => navigator.share({ text: $("daily-text").textContent }).catch(() => {});
  $("badges").addEventListener("solved", ({ detail: number }) => Number(number) === dayNumber(new Date()) && show());
}
