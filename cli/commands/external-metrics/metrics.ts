/** The commands that declare, list and remove external metrics, and manage their tokens. */
import { parseResponse } from "hono/client";
import { externalMetricsTable, nameOfReach } from "../../../core/reports/external-metrics.ts";
import { answer, answerWithToken, type InTask } from "../../client/answer.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { terminalTable } from "../../terminal/table.ts";

/** Without a test set, a command is about the metrics that are declared for the task or for its tracks. */
export interface InReach extends InTask {
  testset?: string;
}

export interface TokenOptions extends InReach {
  expires?: string;
}

export interface CreateOptions extends TokenOptions {
  track?: string;
  name?: string;
  signature: string;
  kind: "generic" | "term";
  lowerIsBetter?: boolean;
  referenceFree?: boolean;
}

type InATask = Connection["api"]["tasks"][":task"];

const ofTask = (): InATask["external-metrics"] => connectAsUser().api.tasks[":task"]["external-metrics"];
const ofSet = (): InATask["testsets"][":set"]["external-metrics"] =>
  connectAsUser().api.tasks[":task"].testsets[":set"]["external-metrics"];

export async function createMetric(id: string, options: CreateOptions): Promise<void> {
  const { task, testset: set, track, name = id, signature, kind, lowerIsBetter, referenceFree, expires } = options;
  const json = {
    id,
    name,
    signature,
    kind,
    higherIsBetter: !lowerIsBetter,
    needsReferences: !referenceFree,
    expiresAt: expires,
  };
  const metric = await (set
    ? parseResponse(ofSet().$post({ param: { task, set }, json }))
    : parseResponse(ofTask().$post({ param: { task }, json: { ...json, track } })));
  const declared = `${metric.name} is declared for ${nameOfReach(metric)}, and scores ${metric.testSets.join(", ") || "no test set yet"}.`;
  const next = `\`termboard scorer --metric ${id} -- COMMAND\` can read the hidden references until ${metric.expiresAt}.`;
  answerWithToken(options, metric, `${declared} With its token, ${next}`);
}

export async function listMetrics({ task, testset: set, json }: InReach): Promise<void> {
  const found = await (set
    ? parseResponse(ofSet().$get({ param: { task, set } }))
    : parseResponse(ofTask().$get({ param: { task } })));
  answer({ json }, found, terminalTable(externalMetricsTable(found.metrics)));
}

export async function replaceToken(id: string, { task, testset: set, expires, json }: TokenOptions): Promise<void> {
  const wanted = { expiresAt: expires };
  const replaced = await (set
    ? parseResponse(ofSet()[":id"].token.$post({ param: { task, set, id }, json: wanted }))
    : parseResponse(ofTask()[":id"].token.$post({ param: { task, id }, json: wanted })));
  answerWithToken({ json }, replaced, `The old token no longer works, and the new one ends at ${replaced.expiresAt}.`);
}

export async function revokeToken(id: string, { task, testset: set, json }: InReach): Promise<void> {
  if (set) await ofSet()[":id"].token.$delete({ param: { task, set, id } });
  else await ofTask()[":id"].token.$delete({ param: { task, id } });
  answer({ json }, { id }, `The token of ${id} no longer works. Its scores stay.`);
}

export async function removeMetric(id: string, { task, testset: set, json }: InReach): Promise<void> {
  if (set) await ofSet()[":id"].$delete({ param: { task, set, id } });
  else await ofTask()[":id"].$delete({ param: { task, id } });
  answer({ json }, { id }, `${id} is removed from ${set ?? task}, with its scores.`);
}
