import type { Identity } from "../../../../worker/api-types.ts";

export const VISITOR: Identity = { role: "visitor", name: null, task: null };

/** A token reaches one task, so in any other its holder is a visitor. */
export function roleIn(task: string, identity: Identity): Identity["role"] {
  return identity.task === null || identity.task === task ? identity.role : "visitor";
}
