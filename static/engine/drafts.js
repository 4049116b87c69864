// A <form data-draft> keeps its text and its key across a reload or a trip to another tab and back.

import { keyOf, setKey } from "./keys.js";

function place(form) {
  return `draft ${location.pathname} ${form.id}`;
}

function keep({ target }) {
  const form = target.form ?? target;
  if (!form.matches?.("form[data-draft]")) return;
  const typed = [...form.querySelectorAll("[data-typed]:not([type=checkbox])")].map((field) => [field.name, field.value]);
  sessionStorage.setItem(place(form), JSON.stringify({ key: keyOf(form), typed }));
}

for (const form of document.querySelectorAll("form[data-draft]")) {
  const draft = JSON.parse(sessionStorage.getItem(place(form)));
  if (!draft) continue;
  setKey(form, draft.key);
  for (const [name, value] of draft.typed) Object.assign(form.elements[name], { value }).dataset.typed = "";
  form.closest("details")?.setAttribute("open", "");
}

document.addEventListener("input", keep);
document.addEventListener("action:sending", keep);
document.addEventListener("action:saved", ({ target }) => sessionStorage.removeItem(place(target)));
