import * as fc from "fast-check";
import { expect, test } from "vitest";
import { jsonBytes } from "../../core/json-bytes.ts";

const value = fc.oneof(fc.jsonValue({ stringUnit: "binary", maxDepth: 2 }), fc.constantFrom(undefined, "\ud800"));
const list = fc.array(value, { maxLength: 70, size: "max" });

test("JSON that is written in pieces has the bytes of JSON that is written whole", async () => {
  await fc.assert(
    fc.property(fc.oneof(list, fc.dictionary(fc.string(), fc.oneof(value, list), { maxKeys: 4 })), (data) => {
      expect(Buffer.from(jsonBytes(data)).toString()).toBe(JSON.stringify(data));
    }),
    { seed: 7 },
  );
});

test("the spare bytes lie before and after the JSON", () => {
  expect([...jsonBytes([], { before: 1, after: 2 })]).toEqual([0, 0x5b, 0x5d, 0, 0]);
});
