// The two dialogs: a card that htmx fills from data-open, and the question before something destructive.

import { load } from "./fragments.js";
import { spendTap } from "./taps.js";

const SETTLING_MS = 500;

const card = document.querySelector("#card");
const body = card.querySelector(".card-body");
const question = document.querySelector("#question");
const banners = document.querySelector(".banners");

let openedAt = 0;
let pressed = null;

export async function openCard(address) {
  if (!(await load(address, body))) return;
  if (!card.open) card.showModal();
  openedAt = performance.now();
  body.scrollTop = 0;
  // A dialog covers everything else, and is where an order is given.
  card.append(banners);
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

document.addEventListener("pointerdown", ({ target }) => (pressed = target));

document.addEventListener("click", ({ target, timeStamp }) => {
  const opener = target.closest("[data-open]");
  if (opener) {
    spendTap();
    openCard(opener.dataset.open);
  }
  // A tap beside a card closes it, unless that would throw away typing or the card has only just arrived.
  const beside = target === card && pressed === card;
  if (beside && timeStamp - openedAt > SETTLING_MS && !body.querySelector("[data-typed]")) closeCard();
});

card.addEventListener("close", () => {
  if (card.open) return;
  body.replaceChildren();
  card.querySelector(".toasts").replaceChildren();
  document.body.append(banners);
  document.dispatchEvent(new CustomEvent("htmx:afterSettle"));
});
