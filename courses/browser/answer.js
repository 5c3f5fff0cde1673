// The answer form. Its fields work alone; these modules keep them safe and put better controls in front of them.
import { keepDraft, restoreDraft, saveDraft } from "./answer/drafts.js";
import { enhancePool } from "./answer/pool.js";
import { enhancePrediction } from "./answer/prediction.js";

function enhance(form, restored) {
  form.querySelectorAll("[data-prediction]").forEach((root) => enhancePrediction(root, restored));
  form.querySelectorAll("[data-pool]").forEach(enhancePool);
  keepDraft(form);
}

let form = document.getElementById("answer");
enhance(form, restoreDraft(form));

// When the exercise has changed, the server sends the whole page again with the answer in it.
document.addEventListener("htmx:afterSettle", () => {
  if (form.isConnected) return;
  form = document.getElementById("answer");
  enhance(form, {});
  saveDraft(form);
});
