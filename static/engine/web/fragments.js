// Of two requests for one target the later wins, and one that is slow or never answered says so.

import { toast } from "./notices.js";

const SLOW_MS = 1000;

const latest = new WeakMap();

// For a script that needs a fragment. Resolves to whether it arrived.
export function load(address, holder) {
  return htmx.ajax("GET", address, { source: holder, target: holder, swap: "innerHTML settle:0ms" }).then(() => true, () => false);
}

document.addEventListener("htmx:confirm", ({ detail: { verb, target } }) => verb === "get" && latest.get(target)?.abort());

// The request itself is listened to, since a push may take away the button that made it.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, target, requestConfig: { verb, elt } } }) => {
  if (verb !== "get") return;
  latest.set(target, xhr);
  // A proxy or a wi-fi's sign-in page may answer in the server's place, which counts as no answer.
  const { onload } = xhr;
  xhr.onload = () => (xhr.getResponseHeader("Answered-By") ? onload() : xhr.dispatchEvent(new Event("error")));
  // An answer that is still arriving is slow, and not lost.
  const began = performance.now();
  xhr.addEventListener("progress", () => (xhr.timeout = performance.now() - began + htmx.config.timeout));
  for (const name of ["error", "timeout"]) xhr.addEventListener(name, () => toast("The server is not answering. Please try again.", { urgent: true }));
  if (elt !== target && !target.matches(".card-body, [role=listbox]")) return;
  let waiting = null;
  const slow = setTimeout(() => (waiting = toast("Waiting for the server…")), SLOW_MS);
  xhr.addEventListener("loadend", () => (clearTimeout(slow), waiting?.remove()));
});
