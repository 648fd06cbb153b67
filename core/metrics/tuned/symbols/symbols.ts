/** A text's code points, or the ids of its tokens: the first `length` cells. */
export interface Symbols {
  cells: number[];
  length: number;
}

export function copyOf({ cells, length }: Symbols): Symbols {
  return { cells: cells.slice(0, length), length };
}
