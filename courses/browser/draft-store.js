// Drafts are kept in the browser, so that neither the connection nor the session is needed to save one.
const PREFIX = "looplab-draft:";

/** A browser may refuse storage, or have none left. The form works all the same. */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export const read = (key) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)));
export const remove = (key) => attempt(() => localStorage.removeItem(PREFIX + key));

export function write(key, draft) {
  return attempt(() => {
    localStorage.setItem(PREFIX + key, JSON.stringify(draft));
    return true;
  });
}

export function removeAll() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  for (const key of keys) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
}
