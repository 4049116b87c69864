// While play is frozen, the hall display follows Control's slider. One turn is sent at a time, and always the latest.

import { freshKey } from "../engine/keys.js";
import { toast } from "../engine/notices.js";
import { send } from "../engine/outbox.js";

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
    const answer = await send("debrief.show", { view }, freshKey());
    if (answer.error) toast(answer.error.message, { urgent: true });
  }
  sending = false;
});
