// The News Wall's filter, and its mark on what is new since this device last looked.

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
  const wanted = document.querySelector("#news-filter").value;
  for (const story of wall.querySelectorAll(".story")) {
    const fresh = numberOf(story) > readBefore;
    story.toggleAttribute("data-new", fresh && readBefore > 0);
    story.hidden = !(wanted === "" || wanted === story.dataset.from || (wanted === "new" && fresh));
  }
  localStorage.setItem(place, Math.max(newest, readBefore));
}

refresh();
for (const name of ["panel:drawn", "htmx:afterSettle", "change"]) document.addEventListener(name, refresh);
