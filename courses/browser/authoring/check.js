// Keeps the result of a check up to date, by asking for it until it is no longer pending.
const FIRST_WAIT_MS = 50;
const LONGEST_WAIT_MS = 1500;

let latest;

async function fetchPanel(address) {
  try {
    const response = await fetch(address, { redirect: "error" });
    if (!response.ok) return null;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return (page.getElementById("check") ?? page.body).firstElementChild;
  } catch {
    return null;
  }
}

// Until a new result is there, the last one stays in view, faded.
export async function watchCheck(region, address = region.firstElementChild.dataset.pending) {
  const watch = (latest = Symbol());
  for (let wait = FIRST_WAIT_MS; address; wait = Math.min(wait * 1.5, LONGEST_WAIT_MS)) {
    region.ariaBusy = "true";
    await new Promise((resume) => setTimeout(resume, wait));
    const panel = await fetchPanel(address);
    if (watch !== latest) return;
    if (!panel) continue;
    address = panel.dataset.pending;
    if (!address || region.firstElementChild.dataset.pending) region.replaceChildren(panel);
  }
  region.ariaBusy = "false";
  region.dispatchEvent(new Event("checked"));
}
