// Sends an action, and sends it again under the same key until the server answers.

const TIMEOUT_MS = 8000;
const RETRY_MS = 1500;

const headers = JSON.parse(document.body.getAttribute("hx-headers"));
const banner = document.querySelector("#not-saved");
const unanswered = new Set();

export async function send(action, fields, key, onSilence = () => {}) {
  for (;;) {
    const answer = await attempt(action, fields, key);
    if (answer) unanswered.delete(key);
    else unanswered.add(key);
    banner.hidden = !unanswered.size;
    if (answer) return answer;
    onSilence();
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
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
