/** Tells the form that a script has changed a field, as typing in it would. */
export function changed(field) {
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
