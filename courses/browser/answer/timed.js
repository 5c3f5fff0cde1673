// In a timed assignment each draft also goes to the server, which submits the last one when time is up.
import { csrfToken } from "../csrf.js";
import { handOver, note } from "./drafts.js";

const KEPT = 204;
const CLOSED = 422;
const PAUSE_MS = 1000;
/** Browsers refuse to send more than 64 KiB on behalf of a page that has closed. */
const KEEPALIVE_BYTES = 60_000;

async function post(form) {
  const body = new URLSearchParams(new FormData(form));
  body.set("draft", "");
  body.set("csrfmiddlewaretoken", csrfToken());
  const options = { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: String(body).length < KEEPALIVE_BYTES };
  return fetch(form.getAttribute("action"), options).then(({ status }) => status, () => 0);
}

/** One request at a time, so that an old draft cannot overtake a newer one. */
export function sendDrafts(form, unsent) {
  let busy = false;

  async function send() {
    if (busy || !unsent) return;
    [busy, unsent] = [true, false];
    const received = handOver(form);
    const status = await post(form);
    if (status === KEPT) {
      // A copy left here would come back at the next visit, over what the student has since typed on another device.
      received();
      note(form, "Draft saved on the server");
    } else if (status === CLOSED) note(form, "Changes are no longer saved");
    else {
      unsent = true;
      note(form, "The server does not have your draft yet. Trying again…");
    }
    if (status !== KEPT || !document.querySelector(".countdown.ending")) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    busy = false;
    send();
  }

  form.addEventListener("input", () => {
    unsent = true;
    send();
  });
  addEventListener("pagehide", () => unsent && post(form));
  send();
}
