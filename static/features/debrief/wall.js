// While play is frozen, the hall display follows Control's slider. One turn is sent at a time, and always the latest.

import { act } from "../../engine/web/outbox.js";
import { whenNew } from "../../engine/web/redrawn.js";

let wanted = null;
let sending = false;

document.addEventListener("lapse:turn", async ({ detail: turn }) => {
  if (!document.querySelector("#frozen") || !document.querySelector("#wall-follows").checked) return;
  wanted = turn;
  if (sending) return;
  sending = true;
  while (wanted !== null) {
    const view = `map:${wanted}`;
    wanted = null;
    await act("debrief.show", { view }, { quietly: true });
  }
  sending = false;
});

// Whatever an umpire picks for the hall, on this screen or another, stays there: the time-lapse gives way.
function giveWay() {
  wanted = null;
  document.querySelector(".lapse").dispatchEvent(new CustomEvent("lapse:stop"));
}

document.addEventListener("submit", ({ target }) => target.matches('[hx-post^="do/debrief."]') && giveWay());
whenNew("[data-off-the-map]", () => true, giveWay);
