// Saves the draft without leaving the page. Whatever goes wrong, the page stays, and the author's work with it.
import { csrfToken } from "../csrf.js";
import { onShortcut } from "../shortcuts.js";
import { watchCheck } from "./check.js";

const TROUBLE = {
  0: "Looplab cannot be reached, or you have been signed out. Sign in from another tab if need be, then save again.",
  400: "This is too large to save. Shorten it, then save again.",
  404: "This exercise has been deleted, or you no longer teach its course. Copy what you want to keep.",
};
const OTHER_TROUBLE = "Something went wrong on our side. Save again in a moment.";

async function post(form, fields) {
  const body = new FormData(form);
  body.set("csrfmiddlewaretoken", csrfToken() ?? "");
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const options = { method: "POST", body, headers: { Accept: "application/json" }, redirect: "error" };
  const response = await fetch(location.pathname, options).catch(() => Response.error());
  return response.ok ? response.json() : { trouble: TROUBLE[response.status] ?? OTHER_TROUBLE };
}

export function saveInPlace(form, check) {
  const [notice, status] = ["unsaved", "saving"].map((id) => document.getElementById(id));
  let edits = 0;
  let savedEdits = 0;
  let leaving = false;
  let saves = Promise.resolve();

  function tell(message) {
    status.textContent = edits === savedEdits ? message : "Unsaved changes";
    const publish = check.querySelector(".publish button");
    if (publish) publish.disabled = edits !== savedEdits || check.ariaBusy === "true";
  }

  async function save(fields) {
    if (leaving) return;
    const sent = edits;
    const { trouble, go, base, title, check: address } = await post(form, fields);
    Object.assign(notice, { textContent: `Not saved, but your work is still here. ${trouble}`, hidden: !trouble });
    if (trouble) return;
    savedEdits = sent;
    leaving = Boolean(go);
    if (go) return go === location.pathname ? location.reload() : location.assign(go);
    form.elements.base.value = base;
    document.querySelector("h1").textContent = title;
    watchCheck(check, address);
    tell("Saved. Checking…");
  }

  // One at a time, since each is based on the one before it.
  const enqueue = (fields = {}) => (saves = saves.then(() => save(fields)));

  form.addEventListener("input", () => {
    edits++;
    tell();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    enqueue();
  });
  // Another kind has other fields, so the form is made anew. The old kind's are saved first, to stay in the history.
  const kind = form.elements.kind?.value;
  form.elements.kind?.addEventListener("change", () => {
    enqueue({ kind });
    enqueue({ then: "form" });
  });
  check.addEventListener("checked", () => tell(`Saved. ${check.querySelector("h2").textContent}.`));

  for (const tab of document.querySelectorAll("[data-then]")) {
    tab.addEventListener("click", (event) => {
      if (edits === savedEdits) return;
      event.preventDefault();
      enqueue({ then: tab.dataset.then });
    });
  }
  onShortcut(["s", "Enter"], enqueue);
  window.addEventListener("pageshow", () => (leaving = false)); // Back can bring this page to life again
  window.addEventListener("beforeunload", (event) => edits !== savedEdits && event.preventDefault());
}
