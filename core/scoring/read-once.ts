/** A line for each segment. Measuring asks for each line once, in order. */
export type Lines = Pick<readonly string[], "length" | "at">;

/** Empties the array as it is read, so that a large output makes room for its outcomes. */
export function readOnce(lines: string[]): Lines {
  return {
    length: lines.length,
    at(index) {
      const line = lines[index];
      lines[index] = "";
      return line;
    },
  };
}
