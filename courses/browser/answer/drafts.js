// Saves the form at every change, until that answer has been submitted.
import * as store from "../draft-store.js";

const SUBMITTED = 201;

const isTicked = (field) => ["checkbox", "radio"].includes(field.type);

/** The answer's fields by name. The form's own, such as its token, have no colon. */
function fieldsOf(form) {
  return Object.groupBy(form.querySelectorAll("[name*=':']"), (field) => field.name);
}

function draftOf(form) {
  const data = new FormData(form);
  return Object.fromEntries(Object.keys(fieldsOf(form)).map((name) => [name, data.getAll(name)]));
}

export function note(form, text) {
  form.querySelector(".draft-note").textContent = text;
}

export function saveDraft(form) {
  note(form, store.write(form.dataset.draft, draftOf(form)) ? "Draft saved" : "This browser cannot save a draft");
}

/** Returns the values by field name, since a draft may have more of them than the page has fields. */
export function restoreDraft(form) {
  const draft = store.read(form.dataset.draft);
  if (!draft) return {};
  for (const [name, fields] of Object.entries(fieldsOf(form))) {
    const values = draft[name];
    if (!Array.isArray(values)) continue;
    fields.forEach((field, index) => {
      if (isTicked(field)) field.checked = values.includes(field.value);
      else field.value = values[index] ?? "";
    });
  }
  note(form, "Draft restored");
  return draft;
}

/** Call this as the form is sent. Call its result once the server has that, to drop our copy unless it has changed since. */
export function handOver(form) {
  const saved = () => JSON.stringify(store.read(form.dataset.draft));
  const sent = saved();
  return () => {
    const isUnchanged = sent === saved();
    if (isUnchanged) store.remove(form.dataset.draft);
    return isUnchanged;
  };
}

export function keepDraft(form) {
  let received;
  form.addEventListener("input", () => saveDraft(form));
  form.addEventListener("htmx:beforeSend", ({ target }) => {
    if (target === form) received = handOver(form);
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.status === SUBMITTED && received()) note(form, "");
  });
}
