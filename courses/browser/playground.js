// The playground's page: one or two benches to edit, and a viewer for each once they have run.
import { Bench } from "./playground/bench.js";
import { compare } from "./playground/comparison.js";
import { Problem, resultOf, share, start } from "./playground/server.js";
import { onShortcut } from "./shortcuts.js";
import "./viewer.js";
import { html } from "./viewer/dom.js";
import { count } from "./viewer/format.js";

const LETTERS = ["A", "B"];
const [form, results, progress, problem, link] =
  ["experiment", "results", "progress", "problem", "link"].map((id) => document.getElementById(id));

const benches = JSON.parse(form.querySelector("script").textContent).setups.map((setup) => new Bench(setup));
let comparing = benches.length === 2; // the second bench keeps its code while it is put away
let busy = false;
/** What was last sent, and the address of its run. */
let sent = { experiment: null, url: null };

const inUse = () => benches.slice(0, comparing ? 2 : 1);
const experiment = () => JSON.stringify({ setups: inUse().map((bench) => bench.setup) });
const opened = { experiment: experiment(), url: location.href };
const example = document.querySelector(".examples [aria-current]");

function arrange() {
  inUse().forEach((bench, side) => bench.name(comparing ? LETTERS[side] : ""));
  form.querySelector(".benches").replaceChildren(...inUse().map((bench) => bench.root));
  form.elements.compare.textContent = comparing ? "Stop comparing" : "Compare two";
}

function show(documents, atEnd) {
  const paired = documents.length === 2;
  const viewers = documents.map(() => html("loop-viewer"));
  results.hidden = false;
  results.querySelector(".benches").replaceChildren(...viewers.map((viewer, side) =>
    html("div", {}, html("h2", { class: paired ? null : "unseen" }, paired ? `Run ${LETTERS[side]}` : "The run"), viewer)));
  viewers.forEach((viewer, side) => viewer.open(documents[side]));
  if (atEnd || paired) for (const viewer of viewers) viewer.go(Infinity);
  results.querySelector(".comparison").hidden = !paired;
  if (paired) compare(viewers, results.querySelector(".comparison"));
  const summary = ({ run }) =>
    `${count(run.lines.length, "line")} of output in ${count(run.steps.length, "step")}${run.ending ? ", ending early" : ""}`;
  progress.textContent = `Ran: ${viewers.map(summary).join("; ")}.`;
}

async function run({ atEnd }) {
  const body = experiment();
  progress.textContent = "Running…";
  sent = { experiment: body, url: await start(form.action, body) };
  const edited = body !== opened.experiment;
  history.replaceState(null, "", edited ? sent.url : opened.url); // so that a reload brings this code back
  if (example) example.ariaCurrent = edited ? null : "page";
  show(await resultOf(sent.url, () => (progress.textContent = "Waiting for other people’s runs…")), atEnd);
}

async function shareCode() {
  if (experiment() !== sent.experiment) await run({ atEnd: true });
  await share(sent.url);
  const field = link.querySelector("input");
  link.hidden = false;
  field.value = new URL(sent.url, location);
  field.focus();
  field.select();
}

// One at a time, in order: a press of Run is not lost because the page's first run is still under way.
let queue = Promise.resolve();

function attempt(action) {
  queue = queue.then(async () => {
    problem.hidden = link.hidden = true;
    try {
      await action();
    } catch (error) {
      progress.textContent = "";
      const message = error instanceof Problem ? error.message : "This run cannot be shown.";
      Object.assign(problem, { hidden: false, textContent: `${message} Your code is still here.` });
      if (!(error instanceof Problem)) reportError(error);
    }
  });
  return queue;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  await attempt(async () => {
    await run({ atEnd: true });
    form.querySelector(".actions").scrollIntoView();
  });
  busy = false;
});

form.elements.share.addEventListener("click", () => form.reportValidity() && attempt(shareCode));

form.elements.compare.addEventListener("click", () => {
  comparing = !comparing;
  benches[1] ??= new Bench(benches[0].setup);
  arrange();
});

onShortcut(["Enter"], () => form.requestSubmit());

window.addEventListener("beforeunload", (event) => {
  if (![opened.experiment, sent.experiment].includes(experiment())) event.preventDefault();
});

arrange();
attempt(() => run({ atEnd: false }));
