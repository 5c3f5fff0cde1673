// The "+ actual - expected" lines of a failed assertion.

/** How many unchanged lines are shown before the rest of a stretch is left out. */
const CONTEXT = 5;

/** The shortest list of [sign, line] that explains both texts, by Myers's algorithm. Closing commas may differ. */
function edits(actual, expected, ignoreCommas) {
  const same = (a, b) => a === b || (ignoreCommas && (`${a},` === b || a === `${b},`));
  const step = (from, sign, line) => ({ from, sign, line, x: from.x + (sign !== '-'), y: from.y + (sign !== '+') });
  function slide(path) {
    while (path.x < actual.length && path.y < expected.length && same(actual[path.x], expected[path.y])) {
      path = step(path, ' ', actual[path.x].endsWith(',') ? actual[path.x] : expected[path.y]);
    }
    return path;
  }
  // The furthest path on each diagonal, for one more edit each time round.
  let paths = [slide({ x: 0, y: 0 })];
  let done;
  while (!(done = paths.find(({ x, y }) => x >= actual.length && y >= expected.length))) {
    paths = [...paths, undefined].map((above, i, all) => {
      const left = all[i - 1];
      return slide(!left || left.x < above?.x ? step(above, '-', expected[above.y]) : step(left, '+', actual[left.x]));
    });
  }
  const backwards = [];
  for (; done.from; done = done.from) backwards[backwards.length] = [done.sign, done.line];
  return backwards.reverse();
}

export function diffLines(actual, expected, ignoreCommas) {
  let [text, skipped, stretch] = ['', false, []];
  for (const [sign, line] of edits(actual, expected, ignoreCommas)) {
    if (sign === ' ') {
      stretch[stretch.length] = `\n  ${line}`;
      continue;
    }
    if (stretch.length > CONTEXT + 2)
      [stretch, skipped] = [[...stretch.slice(0, CONTEXT), '\n...', stretch.at(-1)], true];
    text += `${stretch.splice(0).join('')}\n${sign} ${line}`;
  }
  return { text: text + stretch.slice(0, CONTEXT).join(''), skipped };
}
