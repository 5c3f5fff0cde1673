/** Calls `action` on Ctrl or Cmd with one of `keys`, anywhere inside what the selector `within` matches. */
export function onShortcut(keys, action, within = "html") {
  function listen(event) {
    if (!(event.ctrlKey || event.metaKey) || !keys.includes(event.key) || !event.target.closest(within)) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
  document.addEventListener("keydown", listen, { capture: true }); // the editor has its own use for these keys
}
