import * as fc from "fast-check";
import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { bootstrap, RESAMPLES } from "../../../core/statistics/bootstrap.ts";
import { ColumnSums, Draw } from "../../../core/statistics/resampling.ts";

function plainBootstrap(columns, formula, seed) {
  let state = seed;
  const drawRow = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return Math.floor((((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * columns[0].length);
  };
  return Float32Array.from({ length: RESAMPLES }, () => {
    const drawn = columns[0].map(drawRow);
    return formula(columns.map((column) => drawn.reduce((sum, row) => sum + column[row], 0)));
  });
}

const formula = (sums) => sums.reduce((total, sum, column) => total + sum * (column + 1), 0);

/** Tables of one height, picked from a few columns so that they share some. Eighths add up exactly in any order. */
const sameHeight = fc.integer({ min: 1, max: 12 }).chain((rows) => {
  const cell = fc.oneof(
    fc.constant(0),
    fc.integer({ min: 0, max: 800 }).map((eighths) => eighths / 8),
  );
  return fc
    .array(fc.array(cell, { minLength: rows, maxLength: rows }), { minLength: 1, maxLength: 30, size: "max" })
    .chain((pool) =>
      fc.array(fc.array(fc.constantFrom(...pool), { minLength: 1, maxLength: 24, size: "max" }), { maxLength: 3 }),
    );
});

test("the bootstrap gives what drawing and adding up rows one by one gives, whatever columns tables share", async () => {
  await fc.assert(
    fc.property(fc.array(sameHeight, { maxLength: 3 }), fc.integer({ min: 0, max: 2 ** 32 - 1 }), (groups, seed) => {
      const tables = groups.flat().map((columns, id) => ({
        id,
        formula,
        width: columns.length,
        cells: Float64Array.from(columns[0].flatMap((_, row) => columns.map((column) => column[row]))),
      }));
      const plain = groups.flat().map((columns) => plainBootstrap(columns, formula, seed));
      expect(Object.values(runThrough(bootstrap(tables, seed)))).toEqual(plain);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test("columns of counts are summed exactly, however large they are", () => {
  const ROWS = 4;
  const column = fc
    .integer({ min: 0, max: 48 })
    .chain((bits) => fc.array(fc.constantFrom(0, 1, 2 ** bits - 1, 2 ** bits), { minLength: ROWS, maxLength: ROWS }));
  fc.assert(
    fc.property(fc.array(column, { minLength: 1, maxLength: 30, size: "max" }), fc.nat(), (columns, seed) => {
      const cells = Float64Array.from(columns[0].flatMap((_, row) => columns.map((each) => each[row])));
      const [summer, draw] = [new ColumnSums(ROWS), new Draw(ROWS, seed)];
      const places = summer.add({ width: columns.length, cells });
      draw.next();
      const sums = summer.sum(draw);
      const plain = columns.map((each) => each.reduce((sum, cell, row) => sum + cell * draw.counts[row], 0));
      expect(Array.from(places, (place) => sums[place])).toEqual(plain);
    }),
    { seed: 7, numRuns: 300 },
  );
});
