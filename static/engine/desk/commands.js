// The keys of Control's command box: Ctrl+K or "/" opens it, the arrows choose a line, and Enter goes there.

import { closeCard } from "../web/cards.js";

const box = document.querySelector("#commands");
const field = box.querySelector("input");
const list = box.querySelector("[role=listbox]");
const chosen = () => list.querySelector("[aria-selected]");
let answered = null;

function open() {
  if (box.open) return;
  field.value = "";
  box.showModal();
  htmx.trigger(field, "input");
}

function choose(line) {
  chosen()?.removeAttribute("aria-selected");
  line?.setAttribute("aria-selected", "true");
  line?.scrollIntoView({ block: "nearest" });
  field.setAttribute("aria-activedescendant", line?.id ?? "");
}

document.querySelector("#find")?.addEventListener("click", open);
document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select");
  if (!((event.ctrlKey || event.metaKey) && event.key === "k") && (event.key !== "/" || typing)) return;
  event.preventDefault();
  open();
});

field.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  list.classList.add("stale");
  answered = new Promise((tell) => xhr.addEventListener("loadend", tell));
});
list.addEventListener("htmx:afterSettle", (event) => {
  // The page's other scripts need not look again at each key.
  event.stopPropagation();
  list.classList.remove("stale");
  choose(list.querySelector("[role=option]"));
});

field.addEventListener("keydown", async (event) => {
  if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
  event.preventDefault();
  // A quick typist is there before the list is, so each key waits for it. A search that was lost is made again.
  if (list.matches(".stale") && !field.matches(".htmx-request")) htmx.trigger(field, "input");
  await answered;
  if (list.matches(".stale") || !box.open) return;
  if (event.key === "Enter") chosen()?.click();
  if (event.key === "ArrowDown") choose(chosen()?.nextElementSibling ?? list.firstElementChild);
  if (event.key === "ArrowUp") choose(chosen()?.previousElementSibling ?? list.lastElementChild);
});

box.addEventListener("click", ({ target }) => {
  if (target === box || target.closest("[role=option]")) box.close();
  if (target.closest("[href]")) closeCard();
});

// The typist goes straight on into a card's form.
list.addEventListener("htmx:afterOnLoad", () => {
  const form = document.querySelector("#card[open] .card-body > form");
  form?.querySelector("select, textarea, input:not([type=hidden]), button")?.focus();
});
