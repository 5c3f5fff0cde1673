// The text of console.table.
import { getStringWidth, inspect } from './inspect.js';
import types from './types.js';

function cell(value) {
  const isList = Array.isArray(value) || types.isTypedArray(value);
  const crowded = typeof value === 'object' && value && !isList && Object.keys(value).length > 2;
  return inspect(value, { depth: crowded ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/** Each column is its heading and its cells, which may have holes. */
function columnsOf(data, wanted) {
  const isMap = types.isMap(data);
  if (isMap || types.isSet(data) || types.isMapIterator(data) || types.isSetIterator(data)) {
    const items = [...data];
    const index = ['(iteration index)', items.map((_, i) => `${i}`)];
    if (!isMap) return [index, ['Values', items.map(cell)]];
    return [index, ['Key', items.map(([key]) => cell(key))], ['Values', items.map(([, value]) => cell(value))]];
  }
  const [labels, named, primitives] = [Object.keys(data), { __proto__: null }, []];
  labels.forEach((label, row) => {
    const item = data[label];
    if (Object(item) !== item && !wanted) primitives[row] = cell(item);
    for (const key of wanted ?? (Object(item) === item ? Object.keys(item) : [])) {
      (named[key] ??= [])[row] = Object(item) === item && Object.hasOwn(item, key) ? cell(item[key]) : '';
    }
  });
  return [['(index)', labels], ...Object.entries(named), ...(primitives.length ? [['Values', primitives]] : [])];
}

export function drawTable(data, wanted) {
  const columns = columnsOf(data, wanted);
  const rows = [
    columns.map(([heading]) => heading),
    ...columns[0][1].map((_, i) => columns.map(([, cells]) => cells[i] ?? '')),
  ];
  const widths = columns.map((_, i) => rows.reduce((widest, row) => Math.max(widest, getStringWidth(row[i])), 0));
  const rule = (left, middle, right) => left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const lines = rows.map(
    (row) => `│ ${row.map((text, i) => text + ' '.repeat(widths[i] - getStringWidth(text))).join(' │ ')} │`,
  );
  return [rule('┌', '┬', '┐'), lines[0], rule('├', '┼', '┤'), ...lines.slice(1), rule('└', '┴', '┘')].join('\n');
}
