/** A check reports the plan that submitting would carry out. */
import type { Warning } from "../../../core/base/refusal.ts";
import type { CheckReport } from "../../../schema/api/submissions.ts";
import type { Services } from "../../model/services.ts";
import { ApiError } from "../../platform/errors.ts";
import type { Delivery } from "./delivery.ts";
import { planFor, type Step } from "./plan.ts";
import type { Sender } from "./sender.ts";

/** All of a report but the file's format. */
type Forecast = Omit<CheckReport, "format">;

export function forecastOf({ team }: Sender, { delivery, earlier, outcome, late, quota, warnings }: Step): Forecast {
  return {
    segments: delivery.set.segments,
    condition: delivery.board.condition,
    system: delivery.system ?? earlier?.system ?? null,
    baseline: team.baseline,
    ...{ outcome, late, quota, warnings },
  };
}

/**
 * A check need not name its condition, so `choices` has the file once for each that it may be meant for. The report is
 * for the first that would take it in time, and warns of those that would not. It is refused only if all would refuse it.
 */
export async function checkChoices(services: Services, sender: Sender, choices: Delivery[]): Promise<Forecast> {
  const steps: Step[] = [];
  const refusals: ApiError[] = [];
  for (const choice of choices) {
    try {
      steps.push(...(await planFor(services, sender, [choice])));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      refusals.push(error);
    }
  }
  const step = steps.find(({ late }) => !late) ?? steps.at(0);
  if (!step) throw refusals[0];
  const lateOnes = step.late ? [] : steps.filter(({ late }) => late);
  const others: Warning[] = [
    ...refusals.map(({ message }) => `Another condition would refuse it. ${message}`),
    ...lateOnes.map(({ delivery }) => `Under "${delivery.board.condition}" it would be late.`),
  ].map((message) => ({ code: "other_condition", message }));
  return { ...forecastOf(sender, step), warnings: [...step.warnings, ...others] };
}
