import * as fc from "fast-check";
import { expect, test } from "vitest";
import { jsonPieces, parseJsonPieces, streamJsonItems } from "../../../core/base/json-pieces.ts";

const awkward = fc.string({ unit: fc.constantFrom(...'[]{},"\\a😀'), maxLength: 6 });
const value = fc.oneof(
  fc.jsonValue({ stringUnit: "binary", maxDepth: 2 }),
  awkward,
  fc.constantFrom(undefined, "\ud800", "é".repeat(9000)),
);
const list = fc.array(value, { maxLength: 70, size: "max" });
const fields = (values) => fc.dictionary(fc.oneof(fc.string(), awkward), values, { maxKeys: 4 });
const data = fc.oneof(list, fields(fc.oneof(value, list, fields(list))));

test("JSON that is written in pieces has the bytes of JSON that is written whole, and tells their number", async () => {
  const property = fc.property(data, (whole) => {
    const pieces = jsonPieces(whole);
    expect(Buffer.concat([...pieces]).toString()).toBe(JSON.stringify(whole));
    expect(pieces.byteLength()).toBe(Buffer.byteLength(JSON.stringify(whole)));
  });
  await fc.assert(property, { seed: 7 });
});

test("JSON that is parsed in pieces is what it would be whole, wherever it is cut", async () => {
  const property = fc.asyncProperty(data, fc.constantFrom(1, 7, 4096, 1e9), fc.nat(1), async (whole, size, indent) => {
    const text = JSON.stringify(whole, null, indent);
    const texts = Array.from({ length: Math.ceil(text.length / size) }, (_, n) => text.slice(n * size, (n + 1) * size));
    expect(await parseJsonPieces(texts)).toEqual(JSON.parse(text));
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test("JSON that is cut off anywhere is not taken for a shorter list", async () => {
  const text = JSON.stringify({ segments: [{ references: ["a]"] }, 1], more: [] });
  for (const whole of [text, `[${text}]`]) {
    for (let end = 0; end < whole.length; end++) await expect(parseJsonPieces([whole.slice(0, end)])).rejects.toThrow();
  }
});

test("streamed JSON gives the items of its outermost lists, and fails where it is cut off", async () => {
  const text = JSON.stringify({ langs: { source: "[" }, segments: [{ terms: [1] }, "é".repeat(70_000), 2], more: [3] });
  const texts = text.match(/.{1,999}/g);
  expect(await Array.fromAsync(streamJsonItems(texts))).toEqual([{ terms: [1] }, "é".repeat(70_000), 2, 3]);
  await expect(Array.fromAsync(streamJsonItems(texts.slice(0, -1)))).rejects.toThrow();
});
