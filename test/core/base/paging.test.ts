import { expect, test } from "vitest";
import { pageOf } from "../../../core/base/paging.ts";

test.each([
  [2, 2, ["c", "d"]],
  [2.7, 2, ["c", "d"]],
  [99, 3, ["e"]],
  [-1, 1, ["a", "b"]],
  [Number.NaN, 1, ["a", "b"]],
])("asking for page %d gives page %d", (asked, page, items) => {
  expect(pageOf([..."abcde"], 2, asked)).toEqual({ total: 5, pages: 3, page, items });
});
