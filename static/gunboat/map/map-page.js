// Joins the drawn map to its page: the overlay and lens panels, the search box, and what a tap or a drag does.

import { closeCard, openCard } from "../../engine/web/cards.js";
import { load } from "../../engine/web/fragments.js";
import { toast } from "../../engine/web/notices.js";
import { act } from "../../engine/web/outbox.js";
import "../../mapboard/map.js";
import { aim, beginMove, isMoving, plot } from "../forces/move-bar.js";

const map = document.querySelector("game-map");
const editor = document.querySelector("#editor");
const search = document.querySelector("#find-area");
const bar = document.querySelector("#move-bar");
const drawn = {};

function draw() {
  for (const name of ["overlay", "lens", "courses"]) {
    const prices = name === "lens" && plot()?.lens;
    const text = prices ? JSON.stringify(prices) : (document.querySelector(`#${name}-data script, .panel-${name} script`)?.textContent ?? "null");
    if (text !== drawn[name]) map[name] = JSON.parse((drawn[name] = text));
  }
}

function select(key, piece) {
  if (isMoving()) return aim(key);
  if (bar && map.overlay?.pieces.find(({ id }) => id === piece)?.power === bar.dataset.team) return beginMove(piece);
  map.selected = key;
  if (editor) edit(key);
  else if (search) openCard(`area?key=${key}`);
}

// The outline must never be round one area while the editor holds another.
async function edit(key) {
  if (await load(`edit-area?key=${key}`, editor)) editor.scrollTop = 0;
  else if (map.selected === key) map.selected = editor.querySelector("[data-panel]")?.dataset.panel.split(":")[1] ?? null;
}

async function changeLens({ target: choice }) {
  const holder = document.querySelector("#lens-data");
  const wanted = choice.value;
  window.htmx.trigger(holder, "htmx:abort");
  const panel = choice.selectedOptions[0].dataset.lens ?? `lens:${wanted}`;
  if (wanted && ((await load(`panel?at=${panel}`, holder)) || choice.value !== wanted)) return;
  choice.value = "";
  holder.replaceChildren();
  draw();
}

function find() {
  const typed = search.value.trim().toLowerCase();
  // An area's key is often the modern spelling of its name: Corea is found as Korea.
  const names = (option) => [option.value.toLowerCase(), option.dataset.key.replaceAll("_", " ")];
  const options = [...search.list.options].filter((option) => typed && names(option).some((name) => name.includes(typed)));
  const found = options.find((option) => option.value.toLowerCase() === typed) ?? options.find((option) => names(option).includes(typed)) ?? (options.length === 1 ? options[0] : null);
  if (!found) return typed && toast(options.length ? "Several areas match. Choose one from the list." : "No area has that name.");
  search.value = "";
  map.show(found.dataset.key);
  select(found.dataset.key);
}

draw();
document.addEventListener("panel:drawn", draw);
document.addEventListener("htmx:afterSettle", draw);
map.addEventListener("map:select", ({ detail }) => select(detail.key, detail.piece));
map.addEventListener("map:move", ({ detail }) => act("map.move", { force: detail.piece, area: detail.to }));

search?.addEventListener("change", find);
search?.addEventListener("keydown", ({ key }) => key === "Enter" && find());
document.querySelector("#lens")?.addEventListener("change", changeLens);
document.addEventListener("click", (event) => {
  const force = event.target.closest("[data-move]")?.dataset.move;
  if (!force || !bar) return;
  event.preventDefault();
  closeCard();
  beginMove(force);
});
document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-go]")?.dataset.go;
  if (!key) return;
  if (editor || isMoving()) closeCard();
  map.show(key);
  select(key);
});

function followAddress() {
  const [, move, key] = location.hash.match(/^#(move=)?([\w-]+)$/) ?? [];
  if (!key) return;
  if (!move) {
    map.show(key);
    select(key);
  } else if (bar) beginMove(key, { look: true });
  // So that the same area can be asked for again.
  history.replaceState(null, "", location.pathname);
}

followAddress();
addEventListener("hashchange", followAddress);
