// Joins the drawn map to its page: the overlay and lens panels, the search box, and what a tap or a drag does.

import { openCard } from "../engine/cards.js";
import { freshKey } from "../engine/keys.js";
import { toast } from "../engine/notices.js";
import { send } from "../engine/outbox.js";
import "../mapboard/map.js";

const map = document.querySelector("game-map");
const editor = document.querySelector("#editor");
const search = document.querySelector("#find-area");
const drawn = {};

function draw() {
  for (const name of ["overlay", "lens"]) {
    const text = document.querySelector(`.panel-${name} script`)?.textContent ?? "null";
    if (text !== drawn[name]) map[name] = JSON.parse((drawn[name] = text));
  }
}

function select(key) {
  map.selected = key;
  if (editor) window.htmx.ajax("GET", `panel?at=area-editor:${key}`, { target: editor, source: editor });
  else if (search) openCard(`area?key=${key}`);
}

function find() {
  const typed = search.value.trim().toLowerCase();
  const options = [...search.list.options].filter((option) => typed && option.value.toLowerCase().includes(typed));
  const found = options.find((option) => option.value.toLowerCase() === typed) ?? (options.length === 1 ? options[0] : null);
  if (!found) return typed && toast(options.length ? "Several areas match. Choose one from the list." : "No area has that name.");
  search.value = "";
  map.show(found.dataset.key);
  select(found.dataset.key);
}

draw();
document.addEventListener("panel:drawn", draw);
document.addEventListener("htmx:afterSettle", draw);
map.addEventListener("map:select", ({ detail }) => select(detail.key));
map.addEventListener("map:move", async ({ detail }) => {
  const answer = await send("map.move", { force: detail.piece, area: detail.to }, freshKey());
  toast(answer.error?.message ?? answer.message, { urgent: Boolean(answer.error) });
});

search?.addEventListener("change", find);
search?.addEventListener("keydown", ({ key }) => key === "Enter" && find());
document.querySelector("#lens")?.addEventListener("change", ({ target }) => {
  const holder = document.querySelector("#lens-data");
  if (target.value) window.htmx.ajax("GET", `panel?at=lens:${target.value}`, { target: holder, source: holder });
  else draw(holder.replaceChildren());
});
document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-go]")?.dataset.go;
  if (!key) return;
  if (editor) document.querySelector("#card").close();
  map.show(key);
  select(key);
});

const opening = location.hash.slice(1);
if (/^[\w-]+$/.test(opening)) {
  map.show(opening);
  select(opening);
}
