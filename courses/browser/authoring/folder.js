// Shows one of the folder's files at a time, under a list of them all.
import { button } from "../viewer/dom.js";
import { editorOf, goToLine, rename } from "./editors.js";

const panes = () => [...document.getElementById("file-panes").children];

function listFiles() {
  const buttons = panes().map((pane) => {
    const each = button({ "aria-pressed": String(!pane.hidden) }, pane.dataset.file || "untitled");
    each.addEventListener("click", () => openFile(pane));
    return each;
  });
  document.getElementById("file-list").replaceChildren(...buttons);
}

function show(pane) {
  for (const each of panes()) each.hidden = each !== pane;
  if (pane) editorOf(pane);
  listFiles();
}

export function openFile(pane, line) {
  show(pane);
  if (line) goToLine(pane, line);
  else editorOf(pane).focus();
}

// A problem may name a folder, such as solution/ or wrong/too-early.
export function paneFor(name, among) {
  const inside = name.endsWith("/") ? name : `${name}/`;
  return among.find((pane) => pane.dataset.file === name) ?? among.find((pane) => pane.dataset.file.startsWith(inside));
}

export function enhanceFolder(form) {
  const holder = document.getElementById("file-panes");

  holder.addEventListener("input", ({ target }) => {
    if (target.name !== "name") return;
    rename(target.closest("[data-file]"), target.value.trim());
    listFiles();
  });
  holder.addEventListener("click", ({ target }) => {
    if (!target.matches(".pane-title button")) return;
    const pane = target.closest("[data-file]");
    if (editorOf(pane).state.doc.length && !confirm(`Delete ${pane.dataset.file}?`)) return;
    pane.remove();
    show(panes()[0]);
    document.getElementById("add-file").focus();
    form.dispatchEvent(new Event("input"));
  });
  document.getElementById("add-file").addEventListener("click", () => {
    holder.append(document.getElementById("new-file").content.firstElementChild.cloneNode(true));
    show(holder.lastElementChild);
    holder.lastElementChild.querySelector("input").focus();
  });

  const [, name, line] = location.hash.match(/^#(.+):(\d+)$/) ?? [];
  const named = name && paneFor(decodeURIComponent(name), panes());
  if (named) openFile(named, Number(line));
  else show(panes()[0]);
}
