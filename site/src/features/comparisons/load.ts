/** Loads the view of disagreement, or of the effect of terminology. Where the address asks for a download, each gives that. */
import type { AstroGlobal } from "astro";
import { type Contrast, contrastsOf, hasGains } from "../../../../core/reports/contrasts.ts";
import { agreementTable, bothScoresTable, reversalsTable } from "../../../../core/reports/disagreement.ts";
import { gainTable } from "../../../../core/reports/effect.ts";
import type { Provenance } from "../../../../core/reports/labels.ts";
import type { Agreement, Disagreement, Effect, Leaderboard, Overall } from "../../../../worker/api-types.ts";
import { pictureDownloads, provenanceOf } from "../../ui/charts/svg-file.ts";
import { askedDownload, tableDownloads } from "../../ui/downloads/download.ts";
import { takeLabels } from "../../ui/wording/metric-labels.ts";
import { taggingPage } from "../boards/page-cache.ts";
import { type ChartChoices, pairToCompare, readChartChoices } from "../boards/view.ts";
import {
  listReversals,
  matrixPicture,
  metricsOf,
  namedSystems,
  reversalsNeeded,
  scatterChart,
  slopeChart,
} from "./disagreement.ts";
import { gainChart } from "./effect.ts";
import type { Subject } from "./subject.ts";

interface Loaded {
  subject: Subject;
  choices: ChartChoices;
  board: Leaderboard | Overall;
  provenance: Provenance;
}

export interface LoadedDisagreement extends Loaded {
  /** This is left out where the subject has only one. */
  condition?: string;
  pair: ReturnType<typeof pairToCompare>;
  /** This is left out unless two ranked systems have both scores. */
  analysis?: ReturnType<typeof analyse>;
}

export interface LoadedEffect extends Loaded {
  effect: Effect;
  contrasts: Contrast[];
}

/** These charts are the downloads, and name every system. On a large board, the page's own name only a few. */
function analyse(subject: Subject, disagreement: Disagreement, agreement: Agreement, provenance: Provenance) {
  const { labelOf } = provenance;
  const metrics = metricsOf(disagreement, labelOf);
  return {
    disagreement,
    agreement,
    slopes: slopeChart(disagreement, labelOf),
    scatter: scatterChart(disagreement, labelOf),
    matrix: matrixPicture(agreement, labelOf),
    scores: bothScoresTable(namedSystems(disagreement), metrics, provenance, subject.submissionLink),
    tau: agreementTable(agreement, provenance),
    reversals: reversalsTable(listReversals(disagreement), metrics, provenance),
  };
}

export async function loadDisagreement(page: AstroGlobal, subject: Subject): Promise<LoadedDisagreement | Response> {
  const labelOf = takeLabels(page, subject.task);
  const choices = readChartChoices(page.url.searchParams);
  const { systems, scope } = choices;
  const asked = { condition: page.url.searchParams.get("condition") || undefined, systems, scope };
  const board = await subject.ranking(asked, await taggingPage(page, subject.task));
  const provenance = provenanceOf(subject.task, subject, board, labelOf, board.condition);
  const pair = pairToCompare(board, choices, labelOf);
  const shown = { condition: board.condition, systems, scope };
  const limit = reversalsNeeded(page.url)?.toString();
  const both =
    pair && (await Promise.all([subject.disagreement({ ...shown, ...pair, limit }), subject.agreement(shown)]));
  const analysis = both && both[0].systems.length > 1 ? analyse(subject, ...both, provenance) : undefined;

  const offered = analysis && [
    ...pictureDownloads(provenance, analysis.slopes, analysis.scatter, analysis.matrix),
    ...tableDownloads(analysis.scores, analysis.reversals, analysis.tau),
  ];
  const condition = subject.conditions.length > 1 ? board.condition : undefined;
  const download = await askedDownload(page.url, offered ?? []);
  return download ?? { subject, choices, board, provenance, condition, pair, analysis };
}

export async function loadEffect(page: AstroGlobal, subject: Subject): Promise<LoadedEffect | Response> {
  const labelOf = takeLabels(page, subject.task);
  const choices = readChartChoices(page.url.searchParams);
  const to = page.url.searchParams.get("to") || undefined;
  const effect = await subject.effect({ ...choices, to }, await taggingPage(page, subject.task));
  const board = await subject.ranking({ condition: effect.to, systems: choices.systems, scope: choices.scope });
  const provenance = provenanceOf(subject.task, subject, board, labelOf);
  const contrasts = contrastsOf(effect, labelOf);

  const drawn = contrasts.filter(hasGains);
  const download = await askedDownload(page.url, [
    ...pictureDownloads(provenance, ...drawn.map(gainChart)),
    ...tableDownloads(...drawn.map((contrast) => gainTable(contrast, provenance))),
  ]);
  return download ?? { subject, choices, board, provenance, effect, contrasts };
}
