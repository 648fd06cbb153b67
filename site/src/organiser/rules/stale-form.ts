/** The form holds every rule, so one that was opened before somebody else's change would undo it: blind scores, say. */

import { sha256 } from "hono/utils/crypto";
import type { TaskView } from "../../../../worker/api-types.ts";
import { refuse } from "../../api/problem.ts";
import { listOf } from "../../wording/lists.ts";
import { type Changes, ruleValues } from "./rules-form.ts";

export const RULES_CHANGED = "rules_changed";

const NAMES: Record<keyof Changes, string> = {
  slug: "the slug",
  title: "the title",
  description: "the description",
  opensAt: "the opening",
  closesAt: "the deadline",
  conditions: "the conditions’ dates",
  registration: "registration",
  quota: "the quota",
  dailyQuota: "the daily limit",
  metric: "the official metric",
  holdout: "the holdout",
  pseudonyms: "pseudonyms",
  blind: "blind scores",
};

export async function fingerprintOf(task: TaskView): Promise<string> {
  return (await sha256(JSON.stringify(ruleValues(task)))) ?? "";
}

export function refuseAsStale(changes: Changes): never {
  const names = Object.entries(NAMES).flatMap(([rule, name]) => (rule in changes ? name : []));
  const detail = `The task was changed after you opened this page. As it stands, the form would change ${listOf(names)}. Save again if you mean that, or open Rules anew to start from the present ones.`;
  return refuse({ status: 409, code: RULES_CHANGED, title: "Conflict", detail });
}
