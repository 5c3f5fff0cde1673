// Everything that comes from a program reaches the page through these, as text nodes and attribute values.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") Object.assign(node.style, value); // the content security policy forbids the attribute
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes, ...children) {
  return html("button", { type: "button", ...attributes }, ...children);
}

/** Marks one of a row of buttons as the chosen one. */
export function press(buttons, chosen) {
  [...buttons].forEach((each, index) => (each.ariaPressed = String(index === chosen)));
}

/** A function that makes `parent` show a list of items. Nodes whose key stays are kept, and so keep the focus. */
export function keyedList(parent, keyOf, create) {
  let nodes = new Map();
  return (items) => {
    const wanted = new Map(items.map((item) => [keyOf(item), nodes.get(keyOf(item)) ?? create(item)]));
    for (const [key, node] of nodes) if (!wanted.has(key)) node.remove();
    let next = parent.firstChild;
    for (const node of wanted.values()) {
      if (node === next) next = next.nextSibling;
      else parent.insertBefore(node, next);
    }
    nodes = wanted;
  };
}

/** Scrolls only `box`, which must be the node's offset parent. `scrollIntoView` would move the page too. */
export function reveal(box, node) {
  const top = node.offsetTop - box.scrollTop;
  if (top < 0 || top + node.offsetHeight > box.clientHeight) box.scrollTop = node.offsetTop - box.clientHeight / 2;
}
