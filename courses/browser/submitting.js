// Sends answers and shows verdicts in place. Whatever goes wrong, the page stays, and the answer with it.
import { csrfToken } from "./csrf.js";
import { onShortcut } from "./shortcuts.js";

const REFUSED = [422, 429];
const SIGNED_OUT = "You have been signed out. Your answer is still here; sign in, then try again.";
const UNREACHABLE = "Looplab cannot be reached. Your answer is still here; check your connection and try again.";
const TROUBLE = {
  0: UNREACHABLE,
  400: "That answer is too large to send. It is still here; shorten it and try again.",
  401: SIGNED_OUT,
  403: SIGNED_OUT,
  404: "This exercise is no longer available. Your answer is still here, if you want to copy it.",
  423: "This page is locked for now. Your answer is still here; reload to see why.",
  502: UNREACHABLE,
  503: "Looplab cannot save anything just now. Your answer is still here; try again in a moment.",
  504: UNREACHABLE,
};
const OTHER_TROUBLE = "Something went wrong on our side. Your answer is still here; try again in a moment.";

function showTrouble(message) {
  const notice = document.getElementById("trouble");
  notice.querySelector("span").textContent = message;
  notice.querySelector("a").hidden = message !== SIGNED_OUT;
  notice.hidden = !message;
}

// Captured, so that it comes before htmx reads the form.
document.addEventListener(
  "submit",
  ({ target }) => {
    const field = target.elements.csrfmiddlewaretoken;
    if (field) field.value = csrfToken() ?? field.value;
  },
  { capture: true },
);

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (REFUSED.includes(detail.xhr.status)) Object.assign(detail, { shouldSwap: true, isError: false });
  if (detail.shouldSwap) showTrouble("");
});

for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, ({ detail }) => showTrouble(TROUBLE[detail.xhr.status] ?? OTHER_TROUBLE));
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const result = document.getElementById("result");
  if (target.matches(".trial")) target.ariaBusy = String(target.firstElementChild.matches(".pending"));
  if (!target.contains(result)) return;
  const pending = result.firstElementChild.matches(".pending");
  result.ariaBusy = String(pending); // or a screen reader would announce every poll
  if (!pending) result.firstElementChild.scrollIntoView({ block: "nearest" });
});

// A click, since htmx would send whichever button last had the focus.
onShortcut(["Enter"], () => document.querySelector("#answer .submit .primary")?.click(), "#answer");
