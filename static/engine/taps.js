// Drops the second half of a double tap, which would land on whatever the first half has put beneath the finger.

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;

let thisTap = null;
let spent = { at: -Infinity, x: 0, y: 0 };

export function spendTap() {
  if (thisTap) spent = thisTap;
}

document.addEventListener(
  "click",
  (event) => {
    thisTap = event.detail ? { at: event.timeStamp, x: event.clientX, y: event.clientY } : null;
    if (!thisTap || thisTap.at - spent.at > DOUBLE_TAP_MS || Math.hypot(thisTap.x - spent.x, thisTap.y - spent.y) > SAME_SPOT_PX) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("submit", ({ submitter }) => submitter && spendTap());

// Somebody who has typed since the last tap means the next one.
document.addEventListener("input", ({ inputType }) => inputType && (spent = { ...spent, at: -Infinity }));
