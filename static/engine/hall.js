// The hall display: shows its boards in turn, or holds one, and rings the bell.

import { allowSound, ring } from "./bell.js";

const TOOLS_STAY_MS = 4000;

const boards = [...document.querySelectorAll("[data-board]")];
const tools = document.querySelector(".hall-tools");
const choices = document.querySelector("#board-choices");
const sound = document.querySelector("#sound");
let shown = boards[0];
let timer = null;
let toolsTimer = null;

function held() {
  return boards.find((board) => board.dataset.board === choices.querySelector(":checked").value);
}

function show(board, top = 0) {
  shown = board;
  for (const each of boards) each.classList.toggle("showing", each === shown);
  shown.scrollTop = top;
  clearTimeout(timer);
  timer = setTimeout(moveOn, shown.dataset.seconds * 1000);
}

// A board too long for the screen is shown a screenful at a time, and an empty one is passed over.
function moveOn() {
  const unseen = shown.scrollHeight - shown.clientHeight - shown.scrollTop;
  if (unseen > shown.clientHeight / 40) return show(shown, shown.scrollTop + shown.clientHeight * 0.85);
  const later = [...boards.slice(boards.indexOf(shown) + 1), ...boards];
  show(held() ?? later.find((board) => board.querySelector("game-map, tbody tr, .story, li:not(.empty)")));
}

function offerTools() {
  tools.classList.add("offered");
  clearTimeout(toolsTimer);
  toolsTimer = setTimeout(() => tools.classList.remove("offered"), TOOLS_STAY_MS);
}

show(held() ?? shown);
choices.addEventListener("change", () => show(held() ?? shown));
sound.addEventListener("click", () => {
  allowSound();
  ring(1);
  sound.hidden = true;
  document.documentElement.requestFullscreen?.().catch(() => {});
});
for (const name of ["pointermove", "pointerdown"]) document.addEventListener(name, offerTools);
document.addEventListener("clock:warning", () => ring(1));
document.addEventListener("clock:locked", () => ring(4));
