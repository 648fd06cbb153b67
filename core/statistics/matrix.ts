export type Cells = Float64Array | Uint32Array;

/** A row of `width` numbers for each unit, end to end. */
export interface Matrix {
  width: number;
  cells: Cells;
}

export function matrixOfRows(rows: Iterable<readonly number[]>): Matrix {
  const cells: number[] = [];
  let width = 0;
  for (const row of rows) {
    width = row.length;
    for (let column = 0; column < width; column++) cells.push(row[column]);
  }
  return { width, cells: new Float64Array(cells) };
}

export function rowsAt(rows: readonly number[], { width, cells }: Matrix): Cells {
  const chosen = cells.slice(0, rows.length * width);
  for (let index = 0; index < rows.length; index++) {
    for (let column = 0; column < width; column++) chosen[index * width + column] = cells[rows[index] * width + column];
  }
  return chosen;
}

export function sumColumns({ width, cells }: Matrix): Float64Array {
  const sums = new Float64Array(width);
  for (let column = 0; column < width; column++) sums[column] = sumColumn(cells, column, width);
  return sums;
}

function sumColumn(cells: Cells, column: number, width: number): number {
  let sum = 0;
  for (let cell = column; cell < cells.length; cell += width) sum += cells[cell];
  return sum;
}
