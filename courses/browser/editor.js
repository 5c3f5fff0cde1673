// Gives each file of a code answer an editor. Its textarea works alone without this.

import { isolateHistory } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";

import { editorFor } from "./editing.js";

function attach(pane) {
  const view = editorFor(pane, javascriptLanguage);
  const startOver = pane.querySelector("button");
  startOver.hidden = false;
  startOver.addEventListener("click", () => {
    const changes = { from: 0, to: view.state.doc.length, insert: pane.dataset.starter };
    view.dispatch({ changes, annotations: isolateHistory.of("full") });
    view.focus();
  });
}

function attachAll() {
  document.querySelectorAll("[data-editor]:not(:has(.cm-editor))").forEach(attach);
}

// Not sooner: after Back, a browser refills the textareas only once the page has loaded.
window.addEventListener("pageshow", attachAll);
document.addEventListener("htmx:afterSettle", attachAll);
