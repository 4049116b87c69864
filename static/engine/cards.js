// The two dialogs: a card that htmx fills from data-open, and the question before something destructive.

import { toast } from "./notices.js";

const card = document.querySelector("#card");
const body = card.querySelector(".card-body");
const question = document.querySelector("#question");

export async function openCard(address) {
  try {
    await window.htmx.ajax("GET", address, { target: body, swap: "innerHTML settle:0ms" });
  } catch {
    return toast("The server is not answering. Please try again.", { urgent: true });
  }
  if (!card.open) card.showModal();
  body.scrollTop = 0;
}

export function closeCard() {
  card.close();
}

export function confirmed(text, verb) {
  question.querySelector("p").textContent = text;
  question.querySelector("[value=yes]").textContent = verb || "Yes";
  question.returnValue = "";
  question.showModal();
  return new Promise((answer) => question.addEventListener("close", () => answer(question.returnValue === "yes"), { once: true }));
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) openCard(opener.dataset.open);
  // A stray tap beside a card must not throw away what was typed in it.
  else if (target === card && !body.querySelector("[data-typed]")) closeCard();
  else if (target.closest("[data-print]")) printCards(target.closest("[data-print]"));
});

card.addEventListener("close", () => {
  if (card.open) return;
  body.replaceChildren();
  document.dispatchEvent(new CustomEvent("htmx:afterSettle"));
});

function printCards(button) {
  for (const each of document.querySelectorAll(".join-card")) each.classList.toggle("unprinted", button.dataset.print === "one" && !each.contains(button));
  print();
}
