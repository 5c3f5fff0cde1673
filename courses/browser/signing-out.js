// The next person at a shared computer must not find this one's answers.
import { removeAll } from "./draft-store.js";

document.addEventListener("submit", ({ target }) => {
  if ("signOut" in target.dataset) removeAll();
});
