import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { ADMIN, HOUR, inTime, ok, refusal, travel } from "../../installation.ts";
import { createTask, FLUENT, file, PERFECT, SEGMENTS, testSetFile, WITH_CONDITIONS } from "../../shared-task.ts";

const form = (fields) => ({ form: { file: file(FLUENT), ...fields } });

test("a check lists what each file lacks of its own condition's hand-out", async () => {
  const task = await createTask({}, WITH_CONDITIONS);
  const token = await task.team("Gulls");
  const { terms } = await ok(`POST ${task.set}/check`, token, form({ condition: "proper" }));
  expect(terms).toMatchObject({ due: 40, lacking: 30, total: 30, unchecked: 0 });
  expect(terms.items[0]).toMatchObject({ line: 2, source: "wharf", targets: ["quai"] });

  const outputs = { "a.proper.txt": FLUENT, "b.proper.txt": PERFECT, "a.random.txt": FLUENT, "a.noterm.txt": FLUENT };
  const named = Object.entries(outputs).map(([name, text]) => [name.replace(".", ".en-fr."), strToU8(text)]);
  const zip = file(zipSync(Object.fromEntries(named)), "all.zip");
  const { files } = await ok(`POST ${task.path}/check`, token, form({ file: zip }));
  expect(files.map((each) => each.terms?.lacking)).toEqual([30, 0, 0, undefined]);
  expect(files[0].terms).toEqual(terms);
});

test("test sets that differ only in what is hidden give the same answer", async () => {
  const handout = { condition: "proper", handout: file("en,fr\nwharf,quai\nanchor,ancre\n", "terms.csv") };
  const other = SEGMENTS.map((segment) => ({
    ...segment,
    references: [`Voici un ${segment.wrong}.`],
    terms: [{ source: segment.terms[0].source, targets: [segment.wrong], ruledOut: [segment.target] }],
  }));
  const answers = [];
  for (const segments of [SEGMENTS, other]) {
    const task = await createTask({}, { ...handout, testset: testSetFile(segments) });
    answers.push(await ok(`POST ${task.set}/check`, await task.team("Gulls"), form()));
  }
  expect(answers[0].terms).toMatchObject({ due: 16, lacking: 12 });
  expect(answers[1]).toEqual(answers[0]);
});

test("a hand-out shows in no team's check before its condition opens", async () => {
  const task = await createTask({}, WITH_CONDITIONS);
  await task.change({ conditions: ["proper", "random"].map((name) => ({ name, opensAt: inTime(HOUR) })) });
  const token = await task.team("Gulls");
  const route = `POST ${task.set}/check`;
  const early = await ok(route, token, form());
  expect([early.condition, early.terms]).toEqual(["noterm", undefined]);
  expect(await refusal(route, token, form({ condition: "proper" }))).toEqual([403, "not_open"]);
  expect((await ok(route, ADMIN, form({ condition: "proper" }))).terms.lacking).toBe(30);
  travel(2 * HOUR);
  expect(await ok(route, token, form())).toMatchObject({ condition: "proper", terms: { lacking: 30 } });
});
