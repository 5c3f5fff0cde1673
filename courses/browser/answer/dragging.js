import Sortable from "sortablejs";

/** The same with a mouse and a finger. A finger must rest first, so that the page can still be scrolled. */
export function makeDraggable(list, options) {
  Sortable.create(list, { forceFallback: true, fallbackTolerance: 4, delay: 150, delayOnTouchOnly: true, ...options });
}
