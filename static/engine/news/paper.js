// Marks the news that is new since this device last looked, which only the device knows.

import { keepUp } from "../web/redrawn.js";

const place = `read ${location.pathname.replace(/[^/]*$/, "")}`;
const wall = document.querySelector("#news-wall");
let readBefore = Number(localStorage.getItem(place) ?? 0);

function numberOf(story) {
  return Number(story.dataset.number);
}

function refresh() {
  const newest = Math.max(0, ...[...document.querySelectorAll("[data-number]")].map(numberOf));
  // A rewind, or a rehearsal's reset, takes news back, and its numbers are given out again.
  if (!wall && newest && newest < readBefore) localStorage.setItem(place, (readBefore = newest));
  if (!wall) return document.querySelector(".tabs [href=news]")?.toggleAttribute("data-unread", newest > readBefore);
  for (const story of wall.querySelectorAll(".story")) story.toggleAttribute("data-new", numberOf(story) > readBefore && readBefore > 0);
  localStorage.setItem(place, Math.max(newest, Number(localStorage.getItem(place))));
}

// If the stories asked for never come, the filter goes back to naming those that are shown.
function takeBack({ target }) {
  if (target.id === "news-shown") wall.querySelector("#news-filter").value = target.firstElementChild.dataset.panel;
}

keepUp(refresh);
if (wall) wall.querySelector("#news-since").value += readBefore;
for (const name of ["htmx:sendError", "htmx:timeout"]) wall?.addEventListener(name, takeBack);
