// CodeMirror, as every page that edits code sets it up.
import { closeBrackets, closeBracketsKeymap, insertBracket } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { changed } from "./fields.js";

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

/** Puts an editor in front of a pane's textarea, which stays the form's field. */
export function editorFor(pane, extensions) {
  const textarea = pane.querySelector("textarea");
  const view = new EditorView({
    parent: pane,
    doc: textarea.value,
    extensions: [
      editing,
      extensions,
      EditorView.contentAttributes.of({ "aria-label": textarea.ariaLabel ?? textarea.labels[0].textContent, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        textarea.value = state.doc.toString();
        changed(textarea);
      }),
    ],
  });
  textarea.hidden = true;
  return view;
}
