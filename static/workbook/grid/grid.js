// Makes the table of tracks behave as a spreadsheet. One input lies over the chosen cell, outside the panel, so a push
// never disturbs it, and the table stays plain text. What is chosen and typed is painted on again after each push.

import { edits, form, outcome, put, store, watch } from "./edits.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-10, 0], PageDown: [10, 0] };
const MARKS = ["data-chosen", "data-edit", "data-wrong"];

const frame = document.querySelector("#grid-window");
const entry = document.querySelector("#grid-entry");
const find = document.querySelector("#grid-find");
const save = document.querySelector("#grid-save");
const why = document.querySelector("#grid-why");
const clashes = document.querySelector("#grid-clashes");

let cells = new Map();
// Names, since a push may replace the elements. The entry lies on `chosen`, and a range runs from there to `corner`.
let chosen = null;
let corner = null;
let dragging = false;

const table = () => frame.querySelector("table");
const rows = () => [...(table()?.tBodies[0].rows ?? [])].filter((row) => !row.hidden);
const headings = (cell) => [cell.parentElement.cells[0], table().tHead.rows[0].cells[cell.cellIndex]];
const labelOf = (cell) => headings(cell).map((each) => each.textContent).join(", ");
const figureOf = (cell) => Number(cell.textContent);
const isOpen = (cell) => cell && !cell.matches(".none, .worked");
const isSaving = () => form.hasAttribute("aria-busy");

function nameOf(cell) {
  const [row, column] = headings(cell);
  return table().dataset.pattern.replace("{row}", row.dataset.key).replace("{column}", column.dataset.key);
}

function range() {
  const [shown, ends] = [rows(), [cells.get(chosen), cells.get(corner) ?? cells.get(chosen)]];
  if (!ends[0]) return [];
  const between = (list, places) => list.slice(Math.max(0, Math.min(...places)), Math.max(...places) + 1);
  return between(shown, ends.map((cell) => shown.indexOf(cell.parentElement))).map((row) => between([...row.cells], ends.map((cell) => cell.cellIndex)));
}

function survey() {
  const words = find.value.trim().toLowerCase();
  for (const row of table()?.tBodies[0].rows ?? []) row.hidden = !row.cells[0].textContent.toLowerCase().includes(words);
  cells = new Map([...frame.querySelectorAll("td")].map((cell) => [nameOf(cell), cell]));
  if (!cells.has(chosen) || cells.get(chosen).parentElement.hidden) choose(rows()[0]?.cells[1]);
  paint();
}

function paint() {
  for (const cell of frame.querySelectorAll(MARKS.map((mark) => `[${mark}]`).join())) for (const mark of MARKS) cell.removeAttribute(mark);
  for (const cell of range().flat()) cell.dataset.chosen = "";
  const overtaken = [];
  for (const [name, { typed, was }] of edits) {
    const cell = cells.get(name);
    if (!cell) continue;
    const limits = [...headings(cell), table()].find((each) => "min" in each.dataset).dataset;
    const result = outcome(typed, figureOf(cell), limits);
    const isOvertaken = was !== undefined && ![was, result].includes(figureOf(cell)) && !isSaving();
    cell.dataset.edit = result ?? typed;
    cell.toggleAttribute("data-wrong", result === null || isOvertaken);
    if (isOvertaken) overtaken.push(clash(name, `${labelOf(cell)} has gone from ${was} to ${figureOf(cell)} since you typed ${typed}.`));
  }
  if (overtaken.map((each) => each.textContent).join("") !== clashes.textContent) clashes.replaceChildren(...overtaken);
  const elsewhere = [...edits.keys()].filter((name) => !cells.has(name)).length;
  save.disabled = !edits.size;
  save.textContent = edits.size ? `Save ${edits.size} change${edits.size > 1 ? "s" : ""}${elsewhere ? ` (${elsewhere} on other sheets)` : ""}` : "Save";
  place();
}

function clash(name, words) {
  const line = document.querySelector("#grid-clash").content.firstChild.cloneNode(true);
  line.firstChild.textContent = words;
  line.addEventListener("click", ({ target }) => {
    if (target.value === "mine") edits.get(name).was = figureOf(cells.get(name));
    else if (target.value === "theirs") edits.delete(name);
    store();
    fillEntry();
  });
  return line;
}

function place() {
  const cell = cells.get(chosen);
  entry.hidden = !cell;
  why.disabled = !cell || cell.matches(".none");
  if (!cell) return;
  const [box, outer] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
  const [left, top] = [box.left - outer.left - frame.clientLeft + frame.scrollLeft, box.top - outer.top - frame.clientTop + frame.scrollTop];
  Object.assign(entry.style, { left: `${left}px`, top: `${top}px`, width: `${box.width}px`, height: `${box.height}px` });
  entry.readOnly = !isOpen(cell);
  why.value = chosen;
  entry.setAttribute("aria-label", `${labelOf(cell)}: ${cell.textContent || "none"}`);
}

function fillEntry() {
  entry.value = edits.get(chosen)?.typed ?? "";
  if (entry === document.activeElement) entry.select();
}

function choose(cell, extend) {
  corner = cell && nameOf(cell);
  if (!extend) chosen = corner;
  fillEntry();
}

function go(cell, extend) {
  choose(cell, extend);
  paint();
  // The headings stay in sight, and must not cover it.
  const [row, column] = headings(cell);
  frame.style.scrollPadding = `${column.offsetHeight}px 0 0 ${row.offsetWidth}px`;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  entry.focus({ preventScroll: true });
  entry.select();
}

function beside(cell, [down, across]) {
  const [shown, within] = [rows(), (place, least, most) => Math.max(least, Math.min(most, place))];
  const row = shown[within(shown.indexOf(cell.parentElement) + down, 0, shown.length - 1)];
  return row.cells[within(cell.cellIndex + across, 1, row.cells.length - 1)];
}

function fill(text) {
  if (isSaving()) return;
  for (const cell of range().flat().filter(isOpen)) put(nameOf(cell), text, figureOf(cell));
  store();
}

entry.addEventListener("beforeinput", (event) => isSaving() && event.preventDefault());
entry.addEventListener("input", () => fill(entry.value));

entry.addEventListener("keydown", (event) => {
  const { key, shiftKey } = event;
  const step = key === "Enter" ? [shiftKey ? -1 : 1, 0] : key === "Tab" ? [0, shiftKey ? -1 : 1] : STEPS[key];
  const extend = shiftKey && key in STEPS;
  const from = cells.get(extend ? corner : chosen) ?? cells.get(chosen);
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) form.elements.reason.focus();
  else if (key === "Escape" || key === "Delete") (fill(""), fillEntry());
  // At the end of a row, Tab leaves the table.
  else if (step && !event.isComposing && (key !== "Tab" || beside(from, step) !== from)) go(beside(from, step), extend);
  else return;
  event.preventDefault();
});

entry.addEventListener("copy", (event) => {
  event.clipboardData.setData("text/plain", range().map((row) => row.map((cell) => cell.textContent).join("\t")).join("\n"));
  event.preventDefault();
});

// A block from a spreadsheet holds figures, so there a minus means below 0.
entry.addEventListener("paste", (event) => {
  const block = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "").split(/\r?\n/).map((line) => line.split("\t"));
  const [shown, first] = [rows(), range()[0][0]];
  event.preventDefault();
  if (isSaving()) return;
  const typed = (text) => text.replace(/^\s*[-−]/, "=-");
  if (block.flat().length === 1) return (fill(typed(block[0][0])), fillEntry());
  for (const [down, line] of block.entries()) {
    for (const [across, text] of line.entries()) {
      const cell = shown[shown.indexOf(first.parentElement) + down]?.cells[first.cellIndex + across];
      if (isOpen(cell)) put(nameOf(cell), typed(text), figureOf(cell));
    }
  }
  store();
  fillEntry();
});

frame.addEventListener("mousedown", (event) => {
  const [cell, heading] = [event.target.closest("td"), event.target.closest("[data-key]")];
  dragging = Boolean(cell) || event.target === entry;
  if (!cell && !heading) return;
  event.preventDefault();
  if (cell) return go(cell, event.shiftKey);
  const line = heading.scope === "row" ? [...heading.parentElement.cells].slice(1) : rows().map((row) => row.cells[heading.cellIndex]);
  if (!line.length) return;
  go(line[0]);
  choose(line.at(-1), true);
  paint();
});
frame.addEventListener("mouseover", ({ target, buttons }) => dragging && buttons === 1 && target.matches("td") && go(target, true));
document.addEventListener("mouseup", () => (dragging = false));

watch((isCleared) => {
  if (isCleared || entry !== document.activeElement) fillEntry();
  paint();
});
form.addEventListener("action:saved", () => matchMedia("(pointer: fine)").matches && entry.focus({ preventScroll: true }));
document.addEventListener("outbox:answered", () => setTimeout(paint));
find.addEventListener("input", survey);
frame.addEventListener("panel:drawn", survey);
new ResizeObserver(place).observe(frame.firstElementChild);
survey();
if (matchMedia("(pointer: fine)").matches) entry.focus({ preventScroll: true });
