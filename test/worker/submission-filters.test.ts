import { describe, expect, test } from "vitest";
import { ADMIN, ok, refusal } from "./installation.ts";
import { createTask, FLUENT, LITERAL, output, PERFECT, SEGMENTS } from "./shared-task.ts";

const WRONG = output({ terms: () => false }).split("\n");
const STUFFED = SEGMENTS.map(({ target }, index) => `${WRONG[index]} ${target}`).join("\n");

const listed = async (task, only, token = ADMIN) =>
  (await ok(`GET ${task.path}/submissions?only=${only}`, token)).submissions.map(({ id }) => id);

describe("the list of submissions", () => {
  test("can be narrowed to those that wait, are hidden or were withdrawn", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    const hidden = await task.submit(token, "a", FLUENT);
    const withdrawn = await task.submit(token, "b", LITERAL);
    const { body: waiting } = await task.send(token, "c", PERFECT);
    await ok(`PATCH /submissions/${hidden}`, ADMIN, { json: { hiddenReason: "Post-edited" } });
    await ok(`POST /submissions/${withdrawn}/withdraw`, token);
    expect(await listed(task, "hidden")).toEqual([hidden]);
    expect(await listed(task, "withdrawn")).toEqual([withdrawn]);
    expect(await listed(task, "waiting")).toEqual([waiting.id]);
    expect(await listed(task, "failed")).toEqual([]);
    expect(await refusal(`GET ${task.path}/submissions?only=odd`, ADMIN)).toEqual([400, "invalid_request"]);
  });

  test("counts as flagged only what a board shows without a rank, and for a team only its own", async () => {
    const task = await createTask({ closesAt: "2099-01-01 AoE" });
    const [gulls, seals] = [await task.team("Gulls"), await task.team("Seals")];
    const stuffed = await task.submit(gulls, "tern", STUFFED);
    expect(await listed(task, "flagged")).toEqual([stuffed]);
    expect(await listed(task, "flagged", seals)).toEqual([]);

    const honest = await task.submit(gulls, "tern", FLUENT);
    expect(await listed(task, "flagged")).toEqual([]);
    await ok(`POST /submissions/${honest}/withdraw`, gulls);
    expect(await listed(task, "flagged")).toEqual([stuffed]);

    await ok(`PATCH /submissions/${stuffed}`, ADMIN, { json: { stuffingCleared: true } });
    expect([await listed(task, "flagged"), await listed(task, "cleared")]).toEqual([[], [stuffed]]);
    const clearedFor = async (token) => (await ok(`GET /submissions/${stuffed}`, token)).stuffingCleared;
    expect([await clearedFor(gulls), await clearedFor(seals)]).toEqual([true, false]);
  });
});
