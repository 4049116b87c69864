// The join cards: prints one or all of them, and remembers which address Control chose for them.

const A_WEEK = 7 * 24 * 60 * 60;
const cards = document.querySelectorAll(".join-card");

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-print]");
  if (!button) return;
  for (const card of cards) card.classList.toggle("unprinted", button.dataset.print === "one" && !card.contains(button));
  print();
});

document.querySelector("#choose-address")?.addEventListener("submit", ({ target }) => {
  document.cookie = `address=${target.elements.address.value}; path=/; max-age=${A_WEEK}; samesite=lax`;
});
