// The server writes times in UTC; only the browser knows the reader's zone.
const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function localize() {
  for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}

localize();
document.addEventListener("htmx:afterSwap", localize);
