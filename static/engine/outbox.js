// Sends an action, and sends it again under the same key until the server answers.

const SLOW_MS = 2000;
const TIMEOUT_MS = 8000;
const RETRY_MS = 1500;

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
  while (!(answer = await attempt(action, fields, key))) {
    worry();
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  clearTimeout(slow);
  unanswered.delete(key);
  overdue.delete(key);
  banner.hidden = !overdue.size;
  return answer;
}

async function attempt(action, fields, key) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    const request = { method: "POST", headers: { ...headers, "Idempotency-Key": key }, body: new URLSearchParams(fields), signal: giveUp.signal };
    return await (await fetch(`do/${action}`, request)).json();
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

addEventListener("beforeunload", (event) => unanswered.size && event.preventDefault());
