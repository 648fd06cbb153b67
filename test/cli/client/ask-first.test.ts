import { afterEach, expect, test, vi } from "vitest";
import { askFirst } from "../../../cli/client/ask-first.ts";
import { Refused } from "../../../cli/client/send.ts";

const { question, note } = vi.hoisted(() => ({ question: vi.fn(), note: vi.fn() }));
vi.mock("node:readline/promises", () => ({ createInterface: () => ({ question, close() {} }) }));
vi.mock("../../../cli/terminal/terminal.ts", async (original) => ({ ...(await original()), note }));

const streams = [process.stdin, process.stderr];
const wereTerminals = streams.map(({ isTTY }) => isTTY);

afterEach(() => {
  for (const [index, stream] of streams.entries()) stream.isTTY = wereTerminals[index];
  vi.resetAllMocks();
});

function changeOn(isTTY, reply) {
  for (const stream of streams) stream.isTTY = isTTY;
  question.mockResolvedValue(reply);
  return askFirst(async ({ confirmed }) => {
    if (confirmed) throw new Refused(409, { code: "confirmation_needed", detail: "Everyone sees the names." });
    return "changed";
  });
}

test("on a terminal, a change that makes something public says so and takes a yes", async () => {
  await expect(changeOn(true, "")).rejects.toThrow("Nothing was changed.");
  expect(note).toHaveBeenCalledWith("Everyone sees the names.");
  expect(await changeOn(true, "y")).toBe("changed");
});

test("a script is not asked", async () => {
  expect(await changeOn(false)).toBe("changed");
  expect(question).not.toHaveBeenCalled();
});
