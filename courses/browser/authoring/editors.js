// Gives each file an editor for its language, and shows problems under their lines.
import { yamlLanguage } from "@codemirror/lang-yaml";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { Compartment, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { editorFor } from "../editing.js";

const views = new WeakMap();
const language = new Compartment();
const marking = StateEffect.define();

const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, { changes, effects }) => effects.find((each) => each.is(marking))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function languageOf(name) {
  if (/\.([cm]?js|json)$/.test(name)) return javascriptLanguage;
  return /\.ya?ml$/.test(name) ? yamlLanguage : [];
}

export function editorOf(pane) {
  if (!views.has(pane)) views.set(pane, editorFor(pane, [marks, language.of(languageOf(pane.dataset.file))]));
  return views.get(pane);
}

export const attachEditors = (root) => root.querySelectorAll("[data-file]").forEach(editorOf);

export function rename(pane, name) {
  pane.dataset.file = name;
  editorOf(pane).dispatch({ effects: language.reconfigure(languageOf(name)) });
}

const lineOf = ({ state }, number) => state.doc.line(Math.min(number || 1, state.doc.lines));

export function markLines(pane, problems) {
  if (!problems.length && !views.has(pane)) return;
  const view = editorOf(pane);
  const byLine = Map.groupBy(problems, ({ line }) => lineOf(view, line).from);
  const ranges = [...byLine].map(([from, found]) => {
    const text = found.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join("\n");
    return Decoration.line({ class: "faulty", attributes: { "data-problem": text } }).range(from);
  });
  view.dispatch({ effects: marking.of(Decoration.set(ranges, true)) });
}

export function goToLine(pane, number) {
  const view = editorOf(pane);
  view.dispatch({ selection: { anchor: lineOf(view, number).to }, scrollIntoView: true });
  view.focus();
}
