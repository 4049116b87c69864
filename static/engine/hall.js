// The hall display: shows its boards in turn, or holds one, and rings the bell.

import { allowSound, ring } from "./bell.js";

const boards = [...document.querySelectorAll("[data-board]")];
const choices = document.querySelector("#board-choices");
const sound = document.querySelector("#sound");
let index = 0;
let timer = null;

function show() {
  const held = choices.querySelector(":checked").value;
  const stocked = boards.filter((board) => !board.querySelector(".empty"));
  const shown = boards.find((board) => board.dataset.board === held) ?? stocked[index % stocked.length];
  for (const board of boards) board.classList.toggle("showing", board === shown);
  clearTimeout(timer);
  timer = setTimeout(() => show((index += 1)), shown.dataset.seconds * 1000);
}

show();
choices.addEventListener("change", show);
sound.addEventListener("click", () => {
  allowSound();
  ring(1);
  sound.hidden = true;
  document.documentElement.requestFullscreen?.().catch(() => {});
});
document.addEventListener("clock:warning", () => ring(1));
document.addEventListener("clock:locked", () => ring(4));
