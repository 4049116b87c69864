// Keeps what is typed, ticked or chosen in any form until it is saved or discarded, and puts it back when the form returns.
//
// A field with data-kept says what the draft is about, and is put back even if nobody touched it.
// A form with data-no-draft is one that the server draws again at each change.
// On the host's pages a form asks for one with data-draft, whose value tells it from others at that address. It has
// data-unsaved when it comes back as it was typed, as a preview does. Another form's data-saves names it by its id.

import { keyOf, setKey } from "./keys.js";
import { notice } from "./notices.js";
import { redraw } from "../live/panels.js";
import { stored } from "./storage.js";

const FORMS = "form[hx-post]:not([data-no-draft]), form[data-draft]";
const FIELDS = "[name]:is(input, select, textarea):not([type=hidden], [type=file]), [data-kept]";
const VERSION = "[name=version], [name=revision]";
const SUBJECT = `[type=hidden]:not(${VERSION}, [name=csrfmiddlewaretoken], [name=games_seen], [data-kept])`;

const drafts = stored("draft");
const places = new WeakMap();
let restoring = false;

// One form serves many areas, teams and turns, and each has a draft of its own.
function placeOf(form) {
  const subject = [...form.querySelectorAll(SUBJECT), ...(form.hasAttribute("id") ? [] : form.querySelectorAll("button[name]"))];
  const around = [form.getAttribute("hx-post")?.replace("do/", "") ?? location.pathname, form.dataset.draft, form.closest("[id]")?.getAttribute("id"), form.closest("[data-panel]")?.dataset.panel, document.body.dataset.sitsWith];
  return JSON.stringify([...around, ...subject.map((field) => field.value)]);
}

const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const valueOf = (field) => (isTick(field) ? field.checked : field.value);
const versionOf = (form) => form.querySelector(VERSION)?.value;

// What the server drew.
function baseOf(field) {
  if (field.options) return (field.querySelector("[selected]") ?? field.options[0])?.value;
  return isTick(field) ? field.defaultChecked : field.defaultValue;
}

function fieldsOf(form) {
  const fields = new Map();
  for (const field of form.querySelectorAll(FIELDS)) {
    let name = `${field.name} ${isTick(field) ? field.value : ""}`;
    while (fields.has(name)) name += "+";
    fields.set(name, field);
  }
  return fields;
}

function forget(form) {
  if (places.has(form)) drafts.drop(places.get(form));
  form.querySelector(".draft")?.remove();
}

function keep({ target }) {
  const form = target.closest(FORMS);
  if (!form || restoring) return;
  const unsaved = "unsaved" in form.dataset;
  const fields = [...fieldsOf(form)].map(([name, field]) => ({ name, value: valueOf(field), base: baseOf(field), kept: unsaved || "kept" in field.dataset }));
  const changed = fields.filter(({ value, base }) => unsaved || value !== base);
  if (places.has(form)) drafts.drop(places.get(form));
  places.set(form, placeOf(form));
  if (changed.length) drafts.put(places.get(form), { key: keyOf(form), version: versionOf(form), fields: fields.filter((each) => each.kept || changed.includes(each)) });
}

// The page's own scripts hear of each change, so prices and previews follow.
function announce(fields, ...events) {
  restoring = true;
  for (const field of fields) for (const name of events) field.dispatchEvent(new Event(name, { bubbles: true }));
  restoring = false;
}

function offer(form) {
  const place = placeOf(form);
  if (places.get(form) === place || form.querySelector("[data-typed]")) return;
  if ("unsaved" in form.dataset) return keep({ target: form });
  places.set(form, place);
  const draft = drafts.get(place);
  if (!draft) return;
  const fields = fieldsOf(form);
  const wanted = draft.fields.map((each) => ({ ...each, field: fields.get(each.name) })).filter(({ field, value }) => !field || baseOf(field) !== value);
  if (!wanted.length) return drafts.drop(place);
  const possible = wanted.filter(({ field, value }) => field && (!field.options || [...field.options].some((option) => option.value === value)));
  const touched = possible.map(({ field }) => field);
  const Discard = () => {
    form.reset();
    redraw(form.closest("[data-panel]"));
    announce(touched, "change");
  };
  const putBack = () => {
    for (const { field, value } of possible) field[isTick(field) ? "checked" : "value"] = value;
    announce(touched, "input", "change");
    setKey(form, draft.key);
    // Until its answer comes, what is still on its way cannot be amended.
    if (stored("outbox").get(draft.key)) form.setAttribute("aria-busy", "true");
    form.append(notice("notice draft", "Kept from earlier, and not yet saved.", { Discard }));
  };
  for (const part of [form, ...touched]) part.closest("details")?.setAttribute("open", "");
  const isOvertaken = draft.version !== versionOf(form) || wanted.some((each) => !possible.includes(each) || (!each.kept && baseOf(each.field) !== each.base));
  if (!isOvertaken) return putBack();
  const text = "You left changes here unsaved, and this has been changed since. It shows how things stand now.";
  form.append(notice("notice urgent draft", text, { "Put my changes back": putBack, Discard }));
}

function look() {
  document.querySelectorAll(FORMS).forEach(offer);
}

document.addEventListener("input", keep);
document.addEventListener("action:sending", keep);
document.addEventListener("reset", ({ target }) => forget(target));
document.addEventListener("submit", ({ target }) => target.matches("[method=post]") && forget(document.getElementById(target.dataset.saves) ?? target));
document.addEventListener("outbox:answered", ({ detail: { key, saved } }) => {
  for (const [place, draft] of drafts.all()) if (saved && draft.key === key) drafts.drop(place);
  for (const form of document.querySelectorAll("form:has(> .draft)")) {
    if (keyOf(form) !== key) continue;
    form.removeAttribute("aria-busy");
    if (!saved) continue;
    setKey(form);
    form.reset();
  }
});
document.addEventListener("panel:drawn", look);
document.addEventListener("htmx:afterSettle", look);
// By then htmx and the page's own scripts are listening.
addEventListener("DOMContentLoaded", () => setTimeout(look));
