import { describe, expect, it } from "vitest";
import { returnPath } from "../../../../site/src/features/access/session.ts";

describe("the way back from signing in", () => {
  const back = (next) => returnPath(new URL(`https://board.example/sign-in?${new URLSearchParams({ next })}`));

  it("keeps a page of this site", () => {
    expect(back("/tasks/a/b?metric=bleu#ranking")).toBe("/tasks/a/b?metric=bleu#ranking");
  });

  it.each([
    "https://other.example/x",
    "//other.example",
    "/\\other.example",
    "/\t/other.example",
    "/.//other.example",
    "https://board.example//other.example",
    "blob:https://board.example/x",
    "javascript:1",
    "http://",
  ])("goes home in place of %j", (next) => {
    expect(back(next)).toBe("/");
  });
});
