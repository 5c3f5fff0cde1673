// The answer form. Its fields work alone; these modules keep them safe and put better controls in front of them.
import { keepDraft, restoreDraft, saveDraft } from "./answer/drafts.js";
import { flagWrongFields, unflag } from "./answer/flags.js";
import { enhancePool } from "./answer/pool.js";
import { enhancePrediction } from "./answer/prediction.js";
import { sendDrafts } from "./answer/timed.js";

function enhance(form, restored) {
  form.querySelectorAll("[data-prediction]").forEach((root) => enhancePrediction(root, restored));
  form.querySelectorAll("[data-pool]").forEach(enhancePool);
  keepDraft(form);
  if ("timed" in form.dataset) sendDrafts(form, Object.keys(restored).length > 0);
  if (!Object.keys(restored).length) flagWrongFields(form);
  form.addEventListener("input", ({ target }) => unflag(document.getElementsByName(target.name)));
}

let form = document.getElementById("answer");
enhance(form, restoreDraft(form));

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "result") flagWrongFields(form);
  if (form.isConnected) return;
  // The exercise has changed, so the server has sent the whole page again with the answer in it.
  form = document.getElementById("answer");
  enhance(form, {});
  saveDraft(form);
});
