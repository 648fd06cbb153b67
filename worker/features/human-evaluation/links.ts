/**
 * A rater's token stands in the link's fragment, which no browser sends, so it reaches no log, cache or Referer. The
 * page sends it in a header of its own that only the rater's routes read: everywhere else a rater is a visitor.
 */

import { eq } from "drizzle-orm";
import type { RaterLink } from "../../../schema/api/human-evaluation.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { type Campaign, campaigns, type Rater, raters } from "../../../schema/tables/human-evaluation.ts";
import { tasks } from "../../../schema/tables/tasks.ts";
import { type TestSetRow, testSets } from "../../../schema/tables/test-sets.ts";
import { mintToken } from "../../model/actors.ts";
import type { ApiContext } from "../../model/router.ts";
import { ApiError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/ids.ts";

export const RATER_HEADER = "X-Rater-Token";
const DAY_MS = 24 * 60 * 60_000;

interface IssuedLink {
  shown: RaterLink;
  stored: Pick<Rater, "tokenHash" | "expiresAt">;
}

export async function issueLink(
  c: ApiContext,
  { id, name }: Pick<Rater, "id" | "name">,
  days: number,
): Promise<IssuedLink> {
  const { token, hash } = await mintToken("tbr_");
  const expiresAt = Date.now() + days * DAY_MS;
  return {
    shown: { id, name, link: new URL(`/rate#${token}`, c.req.url).href, expiresAt: toTime(expiresAt) },
    stored: { tokenHash: hash, expiresAt },
  };
}

export function accessOf({ tokenHash, expiresAt }: Rater): "active" | "expired" | "revoked" {
  if (tokenHash === null) return "revoked";
  return Date.now() > expiresAt ? "expired" : "active";
}

export interface SignedInRater {
  rater: Rater;
  campaign: Campaign;
  langs: Pick<TestSetRow, "sourceLang" | "targetLang">;
}

export async function requireRater(c: ApiContext): Promise<SignedInRater> {
  const token = c.req.header(RATER_HEADER);
  if (!token) throw new ApiError(401, "token_needed", "This is for raters. Open the whole link that you were sent.");
  const langs = { sourceLang: testSets.sourceLang, targetLang: testSets.targetLang };
  const found = await c.var.services.db
    .select({ rater: raters, campaign: campaigns, langs, restoring: tasks.restoring })
    .from(raters)
    .innerJoin(campaigns, eq(campaigns.id, raters.campaignId))
    .innerJoin(testSets, eq(testSets.id, campaigns.testSetId))
    .innerJoin(tasks, eq(tasks.id, campaigns.taskId))
    .where(eq(raters.tokenHash, await sha256(token)))
    .get();
  const cure = "Ask the organiser for a new one. What you saved is kept.";
  if (!found || found.restoring !== null) {
    throw new ApiError(401, "invalid_token", `This link is incomplete, or was replaced or revoked. ${cure}`);
  }
  if (found.campaign.closedAt !== null) throw campaignClosed();
  if (accessOf(found.rater) === "expired") throw new ApiError(401, "token_expired", `This link has expired. ${cure}`);
  return found;
}

export function campaignClosed(): ApiError {
  return new ApiError(403, "campaign_closed", "The organiser has closed this campaign. What you saved is kept.");
}
