// What is left in the iterator of a Map or a Set. The engine cannot peek, so the iterator is emptied, and from then
// on replays what it held.
const { apply, getPrototypeOf, setPrototypeOf } = Reflect;
const ofEntries = new WeakSet();
const remaining = new WeakMap();

for (const { prototype } of [Map, Set]) {
  const native = prototype.entries;
  prototype.entries = {
    entries() {
      const iterator = apply(native, this, []);
      ofEntries.add(iterator);
      return iterator;
    },
  }.entries;
}
Map.prototype[Symbol.iterator] = Map.prototype.entries;

/** The items, with keys and values in turn if it is over entries; and whether it is. */
export function previewIterator(iterator) {
  if (!remaining.has(iterator)) {
    const items = [...iterator];
    remaining.set(iterator, items);
    const next = () => ({ value: items[0], done: items.splice(0, 1).length === 0 });
    setPrototypeOf(iterator, { __proto__: getPrototypeOf(iterator), next });
  }
  const items = remaining.get(iterator);
  return ofEntries.has(iterator) ? [items.flat(), true] : [items, false];
}
