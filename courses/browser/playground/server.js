// The playground's requests. Whatever goes wrong becomes a `Problem` with a sentence for the user.
import { csrfToken } from "../csrf.js";

const PENDING = 202;
const SLOW_MS = 3000;
const SIGNED_OUT = "You have been signed out. Sign in from another tab, then try again.";
const BY_STATUS = {
  400: "That program is too large to send.",
  403: SIGNED_OUT,
  404: "That run is gone. Run it again.",
  423: "The playground is off while your exam is open.",
};

export class Problem extends Error {}

async function request(url, options) {
  let response;
  try {
    response = await fetch(url, { redirect: "manual", ...options });
  } catch {
    throw new Problem("Looplab cannot be reached. Check your connection and try again.");
  }
  if (response.type === "opaqueredirect") throw new Problem(SIGNED_OUT);
  const body = await response.json().catch(() => null);
  if (response.ok && body) return { status: response.status, body };
  throw new Problem(body?.problem ?? BY_STATUS[response.status] ?? "Something went wrong on our side. Try again in a moment.");
}

function post(url, body) {
  return request(url, { method: "POST", body, headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() } });
}

/** Resolves to the new run's address. */
export async function start(url, experiment) {
  return (await post(url, experiment)).body.url;
}

export function share(runUrl) {
  return post(`${runUrl}share/`);
}

/** Resolves to the viewer's documents. The longer it has waited, the less often it asks. */
export async function resultOf(runUrl, onLongQueue) {
  const began = performance.now();
  for (;;) {
    const waited = performance.now() - began;
    await new Promise((resolve) => setTimeout(resolve, Math.min(Math.max(waited / 3, 40), 2000)));
    const { status, body } = await request(`${runUrl}result/`);
    if (status !== PENDING) return body;
    if (body.state === "queued" && waited > SLOW_MS) onLongQueue();
  }
}
