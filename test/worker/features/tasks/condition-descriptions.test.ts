import { expect, test } from "vitest";
import { ADMIN, refusal } from "../../installation.ts";
import { createTask, WITH_CONDITIONS } from "../../shared-task.ts";

test("a condition has its default sentence until the organiser writes another, and again once that is emptied", async () => {
  const task = await createTask(
    { conditionDescriptions: [{ name: "random", description: "Decoys." }] },
    WITH_CONDITIONS,
  );
  const describe = async (name, description) =>
    (await task.change({ conditionDescriptions: [{ name, description }] })).conditionDescriptions.map(Object.values);
  expect(await describe("proper", "<b>Ours</b>.")).toEqual([
    ["proper", "<b>Ours</b>."],
    ["random", "Decoys."],
    ["noterm", "Systems get the source alone, with no terms."],
  ]);
  expect((await describe("proper", ""))[0][1]).toMatch(/^Systems get the source with its terms/);
  const json = { conditionDescriptions: [{ name: "Proper", description: "Misspelt." }] };
  expect(await refusal(`PATCH ${task.path}`, ADMIN, { json })).toEqual([422, "unknown_condition"]);
});
