// Points from a verdict to the fields that it finds wrong, until they are changed.
export function flagWrongFields(form) {
  unflag(form.querySelectorAll("[aria-invalid]"));
  for (const { dataset } of document.querySelectorAll("#result .fail[data-field]")) {
    const fields = [...document.getElementsByName(dataset.field)].filter((field) => field.type !== "radio" || field.checked);
    // Of several boxes or menus under one name, the verdict may mean any.
    if (fields.length === 1) fields[0].ariaInvalid = "true";
  }
}

export function unflag(fields) {
  for (const field of fields) field.ariaInvalid = null;
}
