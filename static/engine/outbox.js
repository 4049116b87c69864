// Sends an action, and sends it again under the same key until the server has saved it or refused it.

const SLOW_MS = 2000;
const TIMEOUT_MS = 8000;
const RETRY_MS = 1500;
const KEPT_CONNECTIONS = 6;
const UNAVAILABLE = 503;

const headers = JSON.parse(document.body.getAttribute("hx-headers"));
const banner = document.querySelector("#not-saved");
const unanswered = new Set();
const overdue = new Set();

export async function send(action, fields, key, onSilence = () => {}) {
  const worry = () => {
    if (!overdue.has(key)) onSilence();
    overdue.add(key);
    banner.hidden = false;
  };
  const slow = setTimeout(worry, SLOW_MS);
  unanswered.add(key);
  let answer;
  for (let hasty = 0; ; ) {
    const began = performance.now();
    // With the live socket back, silence most likely means a dead connection, and the browser may hold several more.
    const hurry = hasty > 0 && document.body.dataset.live === "yes";
    if ((answer = await attempt(action, fields, key, hurry ? SLOW_MS : TIMEOUT_MS))) break;
    hasty = hurry ? hasty - 1 : KEPT_CONNECTIONS;
    worry();
    await new Promise((resume) => setTimeout(resume, began + RETRY_MS - performance.now()));
  }
  clearTimeout(slow);
  unanswered.delete(key);
  overdue.delete(key);
  banner.hidden = !overdue.size;
  return answer;
}

async function attempt(action, fields, key, patience) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const request = { method: "POST", headers: { ...headers, "Idempotency-Key": key }, body: new URLSearchParams(fields), signal: giveUp.signal };
    const response = await fetch(`do/${action}`, request);
    const answer = await response.json();
    // A proxy or a wi-fi's sign-in page may answer in the server's place, and a server that cannot save soon may.
    const isOurs = response.ok ? "message" in answer : answer.error.code && answer.error.fields;
    return isOurs && response.status !== UNAVAILABLE ? answer : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

addEventListener("beforeunload", (event) => unanswered.size && event.preventDefault());
