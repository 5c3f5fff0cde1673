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

export function keepDraft(form) {
  let sent;
  form.addEventListener("input", () => saveDraft(form));
  form.addEventListener("htmx:beforeSend", ({ target }) => {
    if (target === form) sent = JSON.stringify(draftOf(form));
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.status !== SUBMITTED || sent !== JSON.stringify(draftOf(form))) return;
    store.remove(form.dataset.draft);
    note(form, "");
  });
}
