// Control's queue is drawn once for all umpires. This fits it to one of them: their posts, and the cases they have taken.

const MEMORY = `posts ${location.pathname}`;
const panel = document.querySelector(".panel-queue");
const seat = location.pathname.split("/")[3];
const { device = "" } = document.body.dataset;
const wanted = new Set(JSON.parse(localStorage.getItem(MEMORY)));

function fit() {
  for (const filter of panel.querySelectorAll("[data-show]")) {
    filter.setAttribute("aria-pressed", filter.dataset.show ? wanted.has(filter.dataset.show) : !wanted.size);
  }
  for (const line of panel.querySelectorAll(".case")) {
    const mine = Boolean(line.dataset.holder) && [seat, device].includes(line.dataset.holder);
    line.toggleAttribute("data-mine", mine);
    line.hidden = wanted.size > 0 && !mine && !wanted.has(line.dataset.post);
    if (line.hasAttribute("data-overtaken")) sayWhatHappened(line);
  }
}

function sayWhatHappened(line) {
  const notice = line.querySelector(".overtaken");
  const outcome = document.getElementById(`answered-${line.id}`)?.querySelector(".outcome");
  if (outcome && !notice.querySelector(".outcome")) notice.prepend(outcome.cloneNode(true));
}

function choose(post) {
  if (!post || post === "mine") wanted.forEach((other) => other === post || wanted.delete(other));
  else wanted.delete("mine");
  if (post && !wanted.delete(post)) wanted.add(post);
  localStorage.setItem(MEMORY, JSON.stringify([...wanted]));
  fit();
}

function useAnswer(button) {
  const { answer } = button.form.elements;
  answer.value = button.dataset.answer;
  answer.dispatchEvent(new Event("input", { bubbles: true }));
  answer.focus();
}

if (panel) {
  fit();
  panel.addEventListener("panel:drawn", fit);
  panel.addEventListener("toggle", ({ target }) => target.open && target.closest(".case")?.scrollIntoView({ block: "nearest" }), true);
  panel.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches("[data-show]")) choose(button.dataset.show);
    if (button?.matches("[data-answer]")) useAnswer(button);
    if (button?.matches(".taking > .quiet")) button.closest(".case").querySelector("details").open = true;
  });
}
