import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { intervalDecimals, scoreDecimals } from "../../../../core/reports/decimals.ts";
import { metricLabel } from "../../../../core/reports/labels.ts";
import { formatFixed, formatInterval } from "../../../../core/reports/numbers.ts";
import { chooseColumns, placesOn } from "../../../../core/reports/ranking.ts";
import { returnPath } from "../../../../site/src/features/access/session.ts";
import {
  chooseNamed,
  describeReversals,
  findWidestGap,
} from "../../../../site/src/features/comparisons/disagreement.ts";
import { takingPartCommands } from "../../../../site/src/features/tasks/commands.ts";
import { formatScore, nameParts, ordinal } from "../../../../site/src/ui/wording/format.ts";
import { takeLabels } from "../../../../site/src/ui/wording/metric-labels.ts";

const system = (name, genericRank, termRank, team = name) => ({
  submission: team,
  system: name,
  team,
  genericRank,
  termRank,
});

describe("the finding", () => {
  it("names the system that the rankings place furthest apart", () => {
    const systems = [system("a", 1, 2), system("b", 2, 3), system("c", 3, 1)];
    expect(findWidestGap({ systems })).toMatchObject({ name: "c", termPlace: "1st", genericPlace: "3rd" });
  });

  it("is among the few systems of a crowd that the charts name, with the leaders", () => {
    const board = (length) => ({
      systems: Array.from({ length }, (_, i) => system(`s${i}`, i + 1, ((i * 37 + 90) % length) + 1)),
    });
    expect(chooseNamed(board(40)).size).toBe(40);
    const crowd = board(200);
    const leaders = crowd.systems.filter(({ genericRank, termRank }) => genericRank === 1 || termRank === 1);
    const named = [...chooseNamed(crowd)];
    expect(named.length).toBeLessThanOrEqual(20);
    expect(named).toEqual(expect.arrayContaining([findWidestGap(crowd), ...leaders].map((each) => each.submission)));
  });

  it("names the winner where the rankings agree", () => {
    expect(findWidestGap({ systems: [system("b", 2, 2), system("a", 1, 1)] }).name).toBe("a");
  });

  it("says that a place is shared, and whose system it is where two have one name", () => {
    const systems = [system("main", 1, 1, "North"), system("main", 2, 1, "South")];
    expect(findWidestGap({ systems })).toMatchObject({ name: "main (South)", termPlace: "joint 1st" });
  });

  it.each([
    [[], "no pair of systems in opposite order."],
    [[true], "1 of 6 pairs of systems in opposite order, and that reversal is significant."],
    [[false], "that reversal is not significant."],
    [[false, false], "none of these reversals is significant."],
    [[true, false, true], "3 of 6 pairs of systems in opposite order, and 2 of these reversals are significant."],
  ])("counts the reversals %j", (verdicts, ending) => {
    const counts = { reversals: verdicts.length, significant: verdicts.filter(Boolean).length };
    expect(describeReversals({ systems: Array(4), counts })).toContain(ending);
  });
});

describe("numbers", () => {
  it.each([
    ["comet", 0.63421, [0.62874, 0.63977], "0.6342 0.629–0.640"],
    ["comet", 0.63, [0.62, 0.64], "0.63 0.62–0.64"],
    ["comet", 0.63, [0.63, 0.63], "0.63 ±<0.01"],
    ["comet", 63.421, [62.874, 63.977], "63.42 62.9–64.0"],
    ["bleu", 0.63421, [0.61, 0.64], "0.63 0.61–0.64"],
  ])(
    "of %s at %d have the decimals that its scale needs, and no more than came",
    (metric, score, interval, written) => {
      const decimals = [scoreDecimals(metric, [score]), intervalDecimals(metric, [score])];
      expect(`${formatFixed(score, decimals[0])} ${formatInterval(interval, decimals[1])}`).toBe(written);
    },
  );

  it("have English ordinals", () => {
    expect([1, 2, 3, 11, 12, 21, 53].map(ordinal)).toEqual(["1st", "2nd", "3rd", "11th", "12th", "21st", "53rd"]);
  });

  it("make an interval with a dash, unless one is negative", () => {
    expect([formatInterval([1.04, 2]), formatInterval([-3, -1])]).toEqual(["1.0–2.0", "−3.0 to −1.0"]);
  });

  it("have two decimals, a true minus and no negative zero", () => {
    expect([100, 1.6, -0.46, -0.001].map(formatScore)).toEqual(["100.00", "1.60", "−0.46", "0.00"]);
  });
});

describe("a board's columns", () => {
  const metrics = ["bleu", "chrf", "chrfpp", "term_accuracy", "coterm_flexible", "coterm_rigid"];
  const places = { pair: { generic: "chrfpp", term: "coterm_flexible" } };
  const columns = (metric, choice) =>
    chooseColumns({ metrics, metric, officialMetric: "coterm_flexible" }, choice, metricLabel, places);

  it("are at first the two that are compared and one more, and stay put when sorted", () => {
    expect(columns("coterm_flexible").shown).toEqual(["coterm_flexible", "term_accuracy", "chrfpp"]);
    expect(columns("term_accuracy").shown).toEqual(columns("coterm_flexible").shown);
  });

  it("include whichever metric ranks, on a phone too", () => {
    expect(columns("chrf")).toMatchObject({
      shown: ["coterm_flexible", "chrfpp", "chrf"],
      essential: ["coterm_flexible", "chrf"],
    });
  });

  it("are those that were chosen and that the board has, with the one that ranks", () => {
    expect(columns("chrf", "ter,bleu,coterm_rigid").shown).toEqual(["coterm_rigid", "bleu", "chrf"]);
  });

  it("are none where there are no scores to see", () => {
    expect(
      chooseColumns({ metrics: [], metric: "chrfpp", officialMetric: "chrfpp" }, undefined, metricLabel).shown,
    ).toEqual([]);
  });

  it("are generic where the test set has no terms", () => {
    const board = { metrics: ["bleu", "chrf", "chrfpp"], metric: "chrfpp", officialMetric: "chrfpp" };
    expect(chooseColumns(board, undefined, metricLabel).shown).toEqual(["chrfpp", "bleu", "chrf"]);
  });
});

it("places are counted among ranked systems, with ties shared and the lowest TER first", () => {
  const entry = (submission, rank, ter, tc) => ({ submission, rank, scores: { ter, tc } });
  const entries = [entry("a", 1, 50, 90), entry("b", 2, 40, 90), entry("c", 3, 30, 10), entry("flagged", null, 0, 99)];
  expect(Object.fromEntries(placesOn({ entries }, metricLabel, { generic: "ter", term: "tc" }).ranks)).toEqual({
    a: { generic: 3, term: 1 },
    b: { generic: 2, term: 1 },
    c: { generic: 1, term: 3 },
  });
});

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

it("a condition's name stays one word of text in a command", () => {
  const condition = "it's $HOME; `pwd`";
  const { submit } = takingPartCommands("http://localhost", { slug: "t" }, { slug: "s", conditions: [condition, "b"] });
  const words = execFileSync("sh", ["-c", submit.replace("termboard", String.raw`printf '%s\n'`)], {
    encoding: "utf8",
  });
  expect(words.split("\n").slice(-4, -1)).toEqual(["--condition", condition, "output.txt"]);
});

it("adds external metrics to a first view, and places systems by their own direction", () => {
  const externalMetrics = [{ id: "errors", name: "Errors", kind: "generic", higherIsBetter: false, summary: "" }];
  const labelOf = takeLabels({ locals: {} }, { externalMetrics });
  const metrics = ["bleu", "chrf", "chrfpp", "term_accuracy", "coterm_rigid", "errors"];
  const { shown } = chooseColumns(
    { metrics, metric: "coterm_rigid", officialMetric: "coterm_rigid" },
    undefined,
    labelOf,
  );
  expect(shown).toEqual(["coterm_rigid", "term_accuracy", "chrfpp", "bleu", "errors"]);

  const entries = [3, 1].map((errors) => ({
    submission: `with ${errors}`,
    rank: 1,
    scores: { errors, coterm_rigid: 50 },
  }));
  expect(placesOn({ entries }, labelOf, { generic: "errors", term: "coterm_rigid" }).ranks.get("with 1").generic).toBe(
    1,
  );
  expect(metricLabel("errors").name).toBe("errors");
});

it.each([
  ["organizers_MADLAD", ["organizers_", "MADLAD"]],
  ["DeepTermTranslator.v2", ["Deep", "Term", "Translator.", "v2"]],
  ["organizers_gpt-4.1-nano", ["organizers_", "gpt-4.1-nano"]],
  ["CommandA_MT", ["Command", "A_", "MT"]],
  ["TermMT", ["TermMT"]],
])("a line may end between the words of a name that is too long for a phone's column: %s", (name, parts) => {
  expect(nameParts(name)).toEqual(parts);
});
