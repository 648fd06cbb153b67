import { expect, test } from "vitest";
import { layOut } from "../../../core/reports/table.ts";
import { variantCandidatesTable } from "../../../core/reports/variants.ts";

test("a terminal names a candidate's term as it is written, and not by its id", () => {
  const term = { term: "feed-_2d-in-tariff", source: "feed-in tariff", targets: ["tarif d'achat"] };
  const table = variantCandidatesTable([{ ...term, form: "tarif d'alimentation", q: 2, teams: 1, count: 6 }]);
  const [{ cells }] = layOut(table, "terminal").sections[0].items;
  expect(cells.slice(0, 2).map(({ value }) => value)).toEqual(["feed-in tariff", "tarif d'alimentation"]);
});
