// Ordering a move on the map: pick a force, tap where it is to go, confirm. The server draws the bar and knows the rules.

import { sheetTurn } from "../../engine/web/cards.js";
import { load } from "../../engine/web/fragments.js";

const NARROW = 600;

const map = document.querySelector("game-map");
const bar = document.querySelector("#move-bar");
let scrolled = 0;

export const plot = () => JSON.parse(bar?.querySelector("script")?.textContent ?? "null");

// If the bar holds only an error, a tap on the map is a plain one again.
export const isMoving = () => bar?.matches(".htmx-request, :has(form)");

// With `look`, the map flies to all that the force can reach, or on a phone to the nearer part.
export async function beginMove(force, { look = false } = {}) {
  end();
  const plotted = (await load(`move?with=${force}`, bar)) && plot();
  if (!plotted) return;
  bar.querySelector(".company :checked")?.parentNode.scrollIntoView({ block: "nearest", inline: "nearest" });
  const keys = [plotted.from, ...plotted[map.clientWidth < NARROW ? "near" : "lit"]];
  // The bar has just taken its room from the map, which measures itself after the next frame.
  if (look) requestAnimationFrame(() => requestAnimationFrame(() => map.show(keys)));
}

export function aim(area) {
  if (bar.querySelector("form:not([aria-busy])")) htmx.ajax("GET", "move", { source: bar, values: { area } }).catch(() => {});
}

function end() {
  if (!isMoving()) return;
  htmx.trigger(bar, "htmx:abort");
  bar.replaceChildren();
  htmx.trigger(bar, "htmx:afterSettle");
}

function draw() {
  const { lit, route, from, to = from } = plot() ?? {};
  Object.assign(map, { highlight: lit, route, selected: to });
  bar.querySelector(".company")?.scrollTo(scrolled, 0);
}

function followSheet() {
  const turn = bar?.querySelector("form:not([aria-busy]) [name=turn]");
  if (turn && turn.value !== sheetTurn()) htmx.trigger(bar, "change");
}

bar?.addEventListener("htmx:beforeSwap", () => (scrolled = bar.querySelector(".company")?.scrollLeft ?? 0));
bar?.addEventListener("htmx:afterSettle", draw);
bar?.addEventListener("click", ({ target }) => target.closest("[data-cancels]") && end());
bar?.addEventListener("action:saved", end);
document.addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && end());
document.addEventListener("panel:drawn", followSheet);
