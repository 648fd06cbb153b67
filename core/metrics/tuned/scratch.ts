/**
 * An array that is used again and again, because allocating one costs more than aligning two sentences does.
 * It has at least the length asked for, and holds whatever was left in it. Never keep it across a pause.
 */
export function scratch<Cells extends { length: number }>(
  Type: new (length: number) => Cells,
): (length: number) => Cells {
  let cells = new Type(0);
  return (length) => {
    if (cells.length < length) cells = new Type(length);
    return cells;
  };
}
