// Puts CodeMirror in front of each code textarea. The textarea stays the form's field, and works alone without this.
import { closeBrackets, closeBracketsKeymap, insertBracket } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { changed } from "./answer/fields.js";

// Left to itself, Chromium types over coloured text with an inline style, which the content security policy reports.
function typeOverSelection({ inputType, data }, view) {
  const { state } = view;
  if (inputType !== "insertText" || !data || state.selection.main.empty) return false;
  const typed = { ...state.replaceSelection(data), userEvent: "input.type", scrollIntoView: true };
  view.dispatch(insertBracket(state, data) ?? typed);
  return true;
}

// All but the language.
export const editing = [
  EditorView.cspNonce.of(document.querySelector("script[nonce]").nonce),
  syntaxHighlighting(classHighlighter),
  lineNumbers(),
  EditorView.lineWrapping,
  highlightActiveLine(),
  highlightSpecialChars(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
  // Tab is left alone, so that the keyboard can leave the editor.
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
];

export const extensions = [editing, javascriptLanguage];

function attach(pane) {
  const textarea = pane.querySelector("textarea");
  const view = new EditorView({
    parent: pane,
    doc: textarea.value,
    extensions: [
      extensions,
      EditorView.contentAttributes.of({ "aria-label": textarea.labels[0].textContent, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        textarea.value = state.doc.toString();
        changed(textarea);
      }),
    ],
  });
  textarea.hidden = true;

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
