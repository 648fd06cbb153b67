/** The commands that declare, list and remove external metrics, and manage their tokens. */
import { parseResponse } from "hono/client";
import { fields } from "../../../core/reports/table.ts";
import type { ExternalMetricView } from "../../../worker/api-types.ts";
import { answer, answerWithToken, type InTask } from "../../client/answer.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { terminalTable } from "../../terminal/table.ts";

export interface InSet extends InTask {
  testset: string;
}

export interface TokenOptions extends InSet {
  expires?: string;
}

export interface CreateOptions extends TokenOptions {
  name?: string;
  signature: string;
  kind: "generic" | "term";
  lowerIsBetter?: boolean;
  referenceFree?: boolean;
}

const calls = (): Connection["api"]["tasks"][":task"]["testsets"][":set"]["external-metrics"] =>
  connectAsUser().api.tasks[":task"].testsets[":set"]["external-metrics"];

export async function createMetric(id: string, options: CreateOptions): Promise<void> {
  const { task, testset: set, name = id, signature, kind, lowerIsBetter, referenceFree, expires } = options;
  const json = {
    id,
    name,
    signature,
    kind,
    higherIsBetter: !lowerIsBetter,
    needsReferences: !referenceFree,
    expiresAt: expires,
  };
  const metric = await parseResponse(calls().$post({ param: { task, set }, json }));
  const next = `\`termboard scorer --metric ${id} -- COMMAND\` can read the hidden references until ${metric.expiresAt}.`;
  answerWithToken(options, metric, `${metric.name} is declared. With its token, ${next}`);
}

export async function listMetrics({ task, testset: set, json }: InSet): Promise<void> {
  const found = await parseResponse(calls().$get({ param: { task, set } }));
  const text = terminalTable<ExternalMetricView>({
    rows: found.metrics,
    columns: [
      ...fields({ id: "id", name: "name", kind: "kind" }),
      { id: "better", title: "better", cell: ({ higherIsBetter }) => (higherIsBetter ? "higher" : "lower") },
      { id: "scored", title: "scored", cell: ({ progress }) => `${progress.done} of ${progress.total}` },
      { id: "leased", title: "leased", cell: ({ progress }) => progress.leased },
      { id: "failing", title: "failing", cell: ({ progress }) => progress.failing },
      { id: "expires", title: "token ends", cell: ({ expiresAt }) => expiresAt ?? "revoked" },
      ...fields({ signature: "signature" }),
    ],
    empty: "No external metric yet. Declare one with `termboard metric create`.",
  });
  answer({ json }, found, text);
}

export async function replaceToken(id: string, { task, testset: set, expires, json }: TokenOptions): Promise<void> {
  const replaced = await parseResponse(
    calls()[":id"].token.$post({ param: { task, set, id }, json: { expiresAt: expires } }),
  );
  answerWithToken({ json }, replaced, `The old token no longer works, and the new one ends at ${replaced.expiresAt}.`);
}

export async function revokeToken(id: string, { task, testset: set, json }: InSet): Promise<void> {
  await calls()[":id"].token.$delete({ param: { task, set, id } });
  answer({ json }, { id }, `The token of ${id} no longer works. Its scores stay.`);
}

export async function removeMetric(id: string, { task, testset: set, json }: InSet): Promise<void> {
  await calls()[":id"].$delete({ param: { task, set, id } });
  answer({ json }, { id }, `${id} is removed from ${set}, with its scores.`);
}
