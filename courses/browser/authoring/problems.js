// Repeats each of a check's problems beside its field or line, and takes the author there.
import { html } from "../viewer/dom.js";
import { goToLine, markLines } from "./editors.js";
import { openFile, paneFor } from "./folder.js";

function read(item) {
  const { in: file, field, line } = item.dataset;
  return { file, field, line: Number(line), message: item.querySelector("p").textContent };
}

// The innermost control on a path such as questions[0].choose_one[1].why.
function controlFor(form, { file, field }) {
  let found = null;
  for (const step of (file === "exercise.yaml" && field.match(/[^.[\]]+/g)) || []) {
    const within = found ?? form;
    const inner = /^\d+$/.test(step)
      ? within.querySelector(".row-list")?.children[step]
      : [...within.querySelectorAll("[data-key]")].find(
          (each) => each.dataset.key === step && each.parentElement.closest("[data-key], .row-control") === found,
        );
    if (!inner) break;
    found = inner;
  }
  return found;
}

export function followProblems(form, check) {
  const panes = () => [...form.querySelectorAll("[data-file]")];

  check.addEventListener("checked", () => {
    const problems = [...check.querySelectorAll(".problems li")].map(read);
    for (const old of form.querySelectorAll(".field-problem")) old.remove();
    for (const problem of problems) {
      controlFor(form, problem)?.append(html("p", { class: "field-problem" }, problem.message));
    }
    const byPane = Map.groupBy(problems, ({ file }) => paneFor(file, panes()));
    for (const pane of panes()) markLines(pane, byPane.get(pane) ?? []);
  });

  check.addEventListener("click", (event) => {
    const item = event.target.closest(".problems a")?.parentElement;
    if (!item) return;
    const problem = read(item);
    const control = controlFor(form, problem);
    const pane = paneFor(problem.file, panes());
    if (!control && !pane) return;
    event.preventDefault();
    if (pane) return (pane.closest("#file-panes") ? openFile : goToLine)(pane, problem.line || 1);
    control.closest("details")?.toggleAttribute("open", true);
    control.querySelector("input:not([type=hidden]), select, textarea, [data-add]")?.focus();
  });
}
