// The server writes times in the course's zone; only the browser knows the reader's.
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const deadline = new Intl.DateTimeFormat(undefined, {
  weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short",
});

function localize() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = ("deadline" in time.dataset ? deadline : moment).format(new Date(time.dateTime));
  }
}

localize();
document.addEventListener("htmx:afterSettle", localize);
