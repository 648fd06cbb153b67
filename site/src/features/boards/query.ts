import type { Ranking } from "../../../../worker/api-types.ts";
import { refuseAsInvalid } from "../../client/problem.ts";
import type { BoardChoices } from "./view.ts";

type Selection = Partial<Pick<Ranking, "condition" | "systems" | "scope">>;

function oneOf<Value extends string>(name: string, value: string | undefined, allowed: Value[]): Value | undefined {
  if (value === undefined) return undefined;
  const detail = `${name}: use ${allowed.join(" or ")}.`;
  return allowed.find((option) => option === value) ?? refuseAsInvalid(detail);
}

/** The choices that say which entries and scores the API is to rank. */
export function selectionOf({ condition, systems, scope }: BoardChoices): Selection {
  return {
    condition,
    systems: oneOf("systems", systems, ["all", "primary"]),
    scope: oneOf("scope", scope, ["live", "final"]),
  };
}
