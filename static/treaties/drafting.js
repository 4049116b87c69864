// The drafting form's map and lists, which follow each tap at once, so that a treaty can be drafted with the wi-fi down.

import { toast } from "../engine/web/notices.js";
import "../mapboard/map.js";

const form = document.querySelector("#draft-treaty");
const map = form.querySelector("game-map");
const preview = document.querySelector("#preview");
const tray = form.querySelector("#claims");
const { form: kind, team, claimant, "add-area": areas, claimed, target, war_turn: year, turns } = form.elements;

// Each area's claimant, by the area's key.
const claims = new Map();

const nameIn = (select, value) => [...select.options].find((option) => option.value === value)?.text;

// One field holds them all, for the server and for the form's draft.
function readClaims() {
  claims.clear();
  for (const [, code, key] of claimed.value.matchAll(/(\S+):(\S+)/g)) claims.set(key, code);
  if (!claims.size) return;
  claimant.value = [...claims.values()][0];
  map.show([...claims.keys()]);
}

function drawClaims(parties) {
  tray.replaceChildren();
  for (const key of claims.keys()) {
    if (kind.value === "sphere") claims.set(key, claimant.value);
    const words = `${nameIn(areas, key)} to ${nameIn(claimant, claims.get(key))}`;
    if (!parties.includes(claims.get(key))) claims.delete(key);
    else tray.append(Object.assign(document.createElement("button"), { type: "button", value: key, textContent: `${words} ×`, ariaLabel: `Remove ${words}` }));
  }
  map.highlight = [...claims.keys()];
  const written = [...claims].map(([key, code]) => `${code}:${key} `).join("");
  if (written === claimed.value) return;
  claimed.value = written;
  htmx.trigger(claimed, "input");
}

function refresh() {
  const parties = [team.value, ...new FormData(form).getAll("parties")];
  // One that is chosen already stays, to be refused: an alliance against one power must not become one against all.
  for (const option of target.options) option.hidden = option.disabled = parties.includes(option.value) && !option.selected;
  target.options[0].text = kind.value === "defensive" ? "Any power" : "Choose";
  for (const option of claimant.options) option.hidden = option.disabled = !parties.includes(option.value);
  if (!parties.includes(claimant.value)) claimant.value = team.value;
  // The list of years and the list of terms both start from the first turn that the treaty could cover.
  if (kind.value === "offensive" && Number(turns.value) <= year.selectedIndex) turns.value = year.selectedIndex + 1;
  drawClaims(parties);
}

function drawMap() {
  map.overlay = { ...JSON.parse(document.querySelector(".panel-overlay script").textContent), pieces: [] };
}

map.addEventListener("map:select", ({ detail: { key } }) => {
  if (!nameIn(areas, key)) return toast("No treaty can give away a sea, or a power's home territory.");
  if (claims.get(key) === claimant.value) claims.delete(key);
  else claims.set(key, claimant.value);
  htmx.trigger(form, "change");
});
areas.addEventListener("change", () => {
  if (!areas.value) return;
  claims.set(areas.value, claimant.value);
  map.show([...claims.keys()]);
  areas.value = "";
});
tray.addEventListener("click", ({ target: token }) => claims.delete(token.value) && htmx.trigger(form, "change"));
claimed.addEventListener("change", readClaims);
form.addEventListener("change", refresh);
document.addEventListener("panel:drawn", (event) => event.target.matches(".panel-overlay") && drawMap());
// The text of the terms as they were must not stand beside the terms as they are.
for (const name of ["htmx:sendError", "htmx:timeout"]) preview.addEventListener(name, () => preview.replaceChildren());

readClaims();
drawMap();
refresh();
