import { cpSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listWmt26 } from "../../cli/commands/import/wmt26.ts";
import { runCli, scratchFolder, sharedServer } from "../server.ts";
import { SYSTEMS, small, TEST_SETS, writeWmt26 } from "../wmt26-repository.ts";

function repository(testSets) {
  const folder = scratchFolder();
  writeWmt26(folder, testSets.map(small), SYSTEMS.slice(0, 1));
  return (path = "") => join(folder, "data", path);
}

const OUTPUT = "Heron MT+.noterm.medical.enpl.json";

test("every file of the repository has its place, and each that has none is left out with the reason", () => {
  const path = repository(TEST_SETS);
  const own = `submissions/heron-mt/track1/${OUTPUT}`;
  for (const copy of [OUTPUT, "track2/a.proper.medical.enpl.json", `track1/old/${OUTPUT}`, "notes.json"]) {
    cpSync(path(own), path(`submissions/heron-mt/${copy}`));
  }
  const { testSets, outputs, leftOut, ignored } = listWmt26(path(".."));
  expect([testSets.length, testSets.flatMap(({ handouts }) => handouts).length, outputs.length]).toEqual([9, 5, 22]);
  expect(outputs).toContainEqual({
    set: "track1-medical-enpl",
    condition: "noterm",
    team: "heron-mt",
    system: "Heron MT+",
    paths: [path(own)],
  });
  expect(leftOut.map(({ why }) => why)).toEqual([
    expect.stringContaining("Both tracks have this test set and mode"),
    expect.stringContaining(`${own} is the same system's output`),
    "There is no test set medical.enpl with the mode proper in track2.",
  ]);
  expect(ignored).toEqual([path("submissions/heron-mt/notes.json")]);
});

test("an import that lacks its samples is finished by the next, and official names then find their boards", async () => {
  const server = sharedServer();
  const read = async (route) => (await server.api(`/tasks/wmt26${route}`)).json();
  const run = (...args) => runCli(args, server.env);
  const path = repository(TEST_SETS.filter(({ domain }) => domain === "medical"));
  const samples = path("public/track2/sample.medical.enpl.json");

  renameSync(samples, path("moved"));
  const first = await run("import", "wmt26", path());
  expect([first.code, first.stderr]).toEqual([
    1,
    expect.stringMatching(/left out:.*sample\.medical.*gaps in track2-medical-enpl,/s),
  ]);
  renameSync(path("moved"), samples);
  const second = await run("import", "wmt26", path());
  expect([second.code, second.stdout]).toEqual([
    0,
    expect.stringMatching(/3 submissions \(0 new\).*\n.*2 submissions \(0 new\)/),
  ]);
  expect(await read("")).toMatchObject({
    state: "closed",
    tracks: [
      { slug: "track1", weighting: "directions", conditions: ["proper", "random", "noterm"] },
      { slug: "track2", weighting: "directions", conditions: ["sample", "noterm"] },
    ],
  });

  const place = ["--task", "wmt26", "--testset", "track2-medical-enpl"];
  await run("handout", "download", ...place, "--output", path("fetched"));
  expect(readFileSync(path("fetched"), "utf8")).toBe(readFileSync(samples, "utf8"));

  // Without its folder, only its content says which track this file is for.
  const team = path("submissions/heron-mt");
  renameSync(join(team, "track2", OUTPUT), join(team, OUTPUT));
  const submit = async (...args) =>
    JSON.parse((await run("submit", "--task", "wmt26", "--team", "heron-mt", "--json", ...args)).stdout);
  expect(await submit(join(team, OUTPUT))).toMatchObject({
    testSet: "track2-medical-enpl",
    condition: "noterm",
    repeat: true,
  });
  expect((await submit("--check", team)).files.map(({ outcome }) => outcome)).toEqual(Array(5).fill("repeat"));
});
