// TER as its rules read: whole tables, words as strings, and nothing reused. The tuned code must agree with it.

function isInBeam(row, column, output, reference) {
  const slope = reference.length / output.length;
  const reach = slope > 50 ? Math.ceil(slope / 2 + 25) : 25;
  const offset = column - Math.floor(row * slope);
  return row === 0 || (offset >= -reach && offset < reach);
}

/** The last cell of the edit table. Each cell links to the one that it is best reached from. */
export function plainAlignment(output, reference, costs = reference.map(() => 1)) {
  const table = [];
  for (let row = 0; row <= output.length; row++) {
    table.push([]);
    for (let column = 0; column <= reference.length; column++) {
      if (!isInBeam(row, column, output, reference)) continue;
      const cell = { row, column, distance: row + column === 0 ? 0 : Number.POSITIVE_INFINITY };
      const consider = (from, cost) => {
        if (from && from.distance + cost < cell.distance) Object.assign(cell, { from, distance: from.distance + cost });
      };
      consider(table[row - 1]?.[column - 1], output[row - 1] === reference[column - 1] ? 0 : costs[column - 1]);
      consider(table[row - 1]?.[column], 1);
      consider(table[row][column - 1], costs[column - 1]);
      table[row][column] = cell;
    }
  }
  return table.at(-1).at(-1);
}

function shiftsToTry(output, reference) {
  const path = [];
  for (let cell = plainAlignment(output, reference); cell; cell = cell.from) path.unshift(cell);
  const matches = path.filter(({ from, distance }) => from?.distance === distance);
  const rowAt = (column) => path.find((cell) => cell.column === column).row;
  const isMatched = (axis, first, length) =>
    matches.filter(({ from }) => from[axis] >= first && from[axis] < first + length).length === length;

  const shifts = [];
  for (const start of output.keys()) {
    for (const place of reference.keys()) {
      for (let length = 1; length <= 10 && start + length <= output.length; length++) {
        if (Math.abs(start - place) > 50 || output[start + length - 1] !== reference[place + length - 1]) break;
        if (isMatched("row", start, length) || isMatched("column", place, length)) continue;
        if (rowAt(place + 1) > start && rowAt(place + 1) <= start + length) continue;
        const targets = new Set(Array.from({ length: length + 1 }, (_, offset) => rowAt(place + offset)));
        for (const target of targets) shifts.push({ start, length, target });
      }
    }
  }
  return shifts;
}

function shifted(output, { start, length, target }) {
  const run = output.slice(start, start + length);
  return output.toSpliced(start, length).toSpliced(target > start + length ? target - length : target, 0, ...run);
}

/** The shifts plus the edits that are left. `costs` prices only the latter. */
export function plainEdits(output, reference, costs) {
  const distanceOf = (words) => plainAlignment(words, reference).distance;
  for (let words = output, made = 0, tried = 0; ; made++) {
    const shifts = shiftsToTry(words, reference);
    tried += shifts.length;
    const [best] = (tried < 1000 ? shifts : [])
      .map((shift) => ({ ...shift, distance: distanceOf(shifted(words, shift)) }))
      .sort((a, b) => a.distance - b.distance || b.length - a.length || a.start - b.start || a.target - b.target);
    if (!best || best.distance >= distanceOf(words)) return made + plainAlignment(words, reference, costs).distance;
    words = shifted(words, best);
  }
}
