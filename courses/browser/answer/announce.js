/** Has a screen reader say something that the page shows only by moving things. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}
