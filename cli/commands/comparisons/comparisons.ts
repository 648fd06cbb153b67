import { parseResponse } from "hono/client";
import { count } from "../../../core/base/wording.ts";
import { contrastsOf, hasGains } from "../../../core/reports/contrasts.ts";
import { bothScoresTable } from "../../../core/reports/disagreement.ts";
import { gainTable } from "../../../core/reports/effect.ts";
import { labelsWith, type Provenance, systemLabel } from "../../../core/reports/labels.ts";
import type { Disagreement, Effect } from "../../../worker/api-types.ts";
import { answer, facts, type InTask } from "../../client/answer.ts";
import { connectAsAnyone } from "../../client/connection.ts";
import { terminalTable } from "../../terminal/table.ts";
import { type Selecting, selectionOf } from "../boards/boards.ts";

export interface ComparisonOptions extends InTask, Selecting {
  track?: string;
  direction?: string;
  testset?: string;
  condition?: string;
  to?: string;
  generic?: string;
  term?: string;
}

/** A terminal prints no caption and no signatures, so only the labels matter here. */
function provenanceOf({ externalMetrics }: Disagreement | Effect): Provenance {
  return { source: "", signatures: {}, labelOf: labelsWith(externalMetrics) };
}

function describeDisagreement(disagreement: Disagreement): string {
  const { condition, generic, term, systems, kendallTau, reversals } = disagreement;
  if (systems.length < 2) return "Fewer than two ranked systems show both scores, so there is nothing to compare yet.";
  const provenance = provenanceOf(disagreement);
  const metrics = { generic: provenance.labelOf(generic), term: provenance.labelOf(term) };
  const named = systems.map((system) => ({ ...system, name: systemLabel(system, systems) }));
  const significant = reversals.filter((reversal) => reversal.significant).length;
  const figures = facts({
    Condition: condition,
    "Kendall's τ": kendallTau?.toFixed(2),
    Reversals: `${count(reversals.length, "pair")} of systems, ${significant} significant`,
  });
  return `${figures}\n\n${terminalTable(bothScoresTable(named, metrics, provenance))}`;
}

function describeEffect(effect: Effect): string {
  const provenance = provenanceOf(effect);
  const parts = contrastsOf(effect, provenance.labelOf).map((contrast) => {
    const { from, to, flagged } = contrast;
    const gains = hasGains(contrast)
      ? terminalTable(gainTable(contrast, provenance))
      : "No system shows both scores yet.";
    return [`From ${from} to ${to}`, gains, facts({ "Flagged, and left out": flagged.join(", ") })];
  });
  return parts.flat().filter(Boolean).join("\n\n") || `No other condition has the same test sets as ${effect.to}.`;
}

export async function showDisagreement(options: ComparisonOptions): Promise<void> {
  const { task, testset: set, track, direction, condition, generic, term } = options;
  const calls = connectAsAnyone().api.tasks[":task"];
  const query = { condition, generic, term, ...selectionOf(options) };
  const disagreement = await (set
    ? parseResponse(calls.testsets[":set"].disagreement.$get({ param: { task, set }, query }))
    : parseResponse(calls.disagreement.$get({ param: { task }, query: { ...query, track, direction } })));
  answer(options, disagreement, describeDisagreement(disagreement));
}

export async function showEffect(options: ComparisonOptions): Promise<void> {
  const { task, testset: set, track, direction, to, generic, term } = options;
  const calls = connectAsAnyone().api.tasks[":task"];
  const query = { to, generic, term, ...selectionOf(options) };
  const effect = await (set
    ? parseResponse(calls.testsets[":set"].effect.$get({ param: { task, set }, query }))
    : parseResponse(calls.effect.$get({ param: { task }, query: { ...query, track, direction } })));
  answer(options, effect, describeEffect(effect));
}
