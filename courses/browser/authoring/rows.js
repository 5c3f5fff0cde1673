// Adds, moves and removes the rows of the form's lists. A row's fields are named after it, so it can stand anywhere.
let added = 0;

function add(adder) {
  const list = adder.closest("[data-rows]");
  const template = adder.nextElementSibling.cloneNode(true);
  template.innerHTML = template.innerHTML.replaceAll(`${list.dataset.rows}.@`, `${list.dataset.rows}.new${++added}`);
  const row = template.content.firstElementChild;
  list.querySelector(".row-list").append(row);
  row.querySelector(".controls :is(input, select, textarea)").focus();
}

function raise(button) {
  const row = button.closest(".row-control");
  if (row.previousElementSibling) row.after(row.previousElementSibling);
}

function remove(button) {
  button.closest("[data-rows]").querySelector(":scope > .adders button").focus();
  button.closest(".row-control").remove();
}

export function enhanceRows(form) {
  form.addEventListener("click", ({ target }) => {
    const action = Object.entries({ add, raise, remove }).find(([name]) => name in target.dataset)?.[1];
    if (!action) return;
    action(target);
    form.dispatchEvent(new Event("input"));
  });
}
