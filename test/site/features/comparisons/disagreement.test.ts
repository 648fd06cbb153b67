import { describe, expect, it } from "vitest";
import {
  chooseNamed,
  describeReversals,
  findWidestGap,
} from "../../../../site/src/features/comparisons/disagreement.ts";

const system = (name, genericRank, termRank, team = name) => ({
  submission: team,
  system: name,
  team,
  genericRank,
  termRank,
});

describe("the headline", () => {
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
