// The hall display: shows its slides in turn, or the one that is pinned, and rings the bell.

import { whenNew } from "../web/redrawn.js";
import { allowSound, ring } from "./bell.js";

const TOOLS_STAY_MS = 4000;

const slides = [...document.querySelectorAll("[data-slide]")];
const tools = document.querySelector(".hall-tools");
const choices = document.querySelector("#slide-choices");
const sound = document.querySelector("#sound");
let shown = slides[0];
let timer = null;
let toolsTimer = null;

function pinned() {
  return slides.find((slide) => slide.dataset.slide === choices.querySelector(":checked")?.value);
}

function show(slide, top = 0) {
  shown = slide;
  for (const each of slides) each.classList.toggle("showing", each === shown);
  shown.scrollTop = top;
  clearTimeout(timer);
  timer = setTimeout(moveOn, shown.dataset.seconds * 1000);
}

// A slide too long for the screen is shown a screenful at a time, and an empty one is passed over.
function moveOn() {
  const unseen = shown.scrollHeight - shown.clientHeight - shown.scrollTop;
  if (unseen > shown.clientHeight / 40) return show(shown, shown.scrollTop + shown.clientHeight * 0.85);
  const later = [...slides.slice(slides.indexOf(shown) + 1), ...slides];
  show(pinned() ?? later.find((slide) => slide.querySelector("game-map, .chart, .fortunes, tbody tr, .story, .report, li:not(.empty)")) ?? slides[0]);
}

function offerTools() {
  tools.classList.add("offered");
  clearTimeout(toolsTimer);
  toolsTimer = setTimeout(() => tools.classList.remove("offered"), TOOLS_STAY_MS);
}

show(pinned() ?? shown);
whenNew("[data-call]", ({ dataset }) => dataset.call, () => ring(2));
for (const name of ["change", "panel:drawn"]) choices.addEventListener(name, () => show(pinned() ?? shown));
sound.addEventListener("click", () => {
  allowSound();
  ring(1);
  sound.hidden = true;
  document.documentElement.requestFullscreen?.().catch(() => {});
});
for (const name of ["pointermove", "pointerdown"]) document.addEventListener(name, offerTools);
document.addEventListener("clock:warning", () => ring(1));
document.addEventListener("clock:locked", () => ring(4));
