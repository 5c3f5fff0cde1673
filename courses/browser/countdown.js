// Shows the time left in a timed assignment. It only counts down from what the server said: the server's clock decides.
const WARNING_SECONDS = 60;

const twoDigits = (number) => String(number).padStart(2, "0");

function format(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)} left`;
}

function countDown(notice) {
  const end = Date.now() + Date.parse(notice.dataset.ends) - Date.parse(notice.dataset.now);
  const timer = setInterval(tick, 250);
  notice.classList.add("ticking");
  tick();

  function tick() {
    const seconds = Math.max(Math.ceil((end - Date.now()) / 1000), 0);
    notice.querySelector("[role=timer]").textContent = format(seconds);
    if (seconds <= WARNING_SECONDS && !notice.matches(".ending")) {
      notice.classList.add("ending");
      notice.querySelector("[role=status]").textContent = "Less than a minute is left.";
    }
    if (seconds > 0) return;
    clearInterval(timer);
    location.assign(notice.dataset.then);
  }
}

document.querySelectorAll(".countdown").forEach(countDown);
