import { parseResponse } from "hono/client";
import type { CampaignView } from "../../worker/api-types.ts";
import { answer, facts, type InTask, listing } from "../client/answer.ts";
import { type Connection, connectAsUser } from "../client/connection.ts";
import { pathPart } from "../client/path-part.ts";
import { note } from "../terminal.ts";

export interface Life extends InTask {
  days?: number;
}

export interface Plan
  extends Life,
    Partial<Pick<CampaignView, "condition" | "title" | "sampling" | "seed" | "segments" | "ratersPerItem">> {
  testset: string;
  protocol: CampaignView["protocol"];
  rater: string[];
  system?: string[];
  early?: boolean;
}

const calls = (): Connection["api"]["tasks"][":task"]["campaigns"] => connectAsUser().api.tasks[":task"].campaigns;

const progressOf = ({ judged, items, ratersPerItem }: CampaignView): string => `${judged} of ${items * ratersPerItem}`;

function describe(campaign: CampaignView): string {
  const about = facts({
    id: campaign.id,
    title: campaign.title,
    "test set": `${campaign.testSet}, ${campaign.condition}, version ${campaign.version}`,
    protocol: campaign.protocol,
    systems: campaign.systems.map(({ system }) => system).join(", "),
    segments: `${campaign.segments}, ${campaign.sampling}, seed ${campaign.seed}`,
    items: campaign.items,
    "raters per item": campaign.ratersPerItem,
    judged: progressOf(campaign),
    closed: campaign.closedAt,
  });
  const raters = listing(
    campaign.raters,
    {
      rater: ({ name }) => name,
      judged: ({ judged, items }) => `${judged} of ${items}`,
      link: ({ access, expiresAt }) =>
        campaign.closedAt ? "ended" : access === "active" ? `until ${expiresAt}` : access,
    },
    "",
  );
  return `${about}\n\n${raters}`;
}

export async function createCampaign({ task, json, testset, rater, system, ...plan }: Plan): Promise<void> {
  const started = await parseResponse(
    calls().$post({ param: { task }, json: { ...plan, testSet: testset, raters: rater, systems: system } }),
  );
  if (!json) {
    note(`The campaign ${started.id} has started. Segments: ${started.segments}. Judgements: ${progressOf(started)}.`);
    note("Send each link to its rater in private. They are shown only now:");
  }
  answer({ json }, started, listing(started.links, { rater: ({ name }) => name, link: ({ link }) => link }, ""));
}

export async function listCampaigns({ task, json }: InTask): Promise<void> {
  const found = await parseResponse(calls().$get({ param: { task } }));
  const text = listing(
    found.campaigns,
    {
      id: ({ id }) => id,
      title: ({ title }) => title,
      "test set": ({ testSet }) => testSet,
      protocol: ({ protocol }) => protocol,
      judged: progressOf,
      state: ({ closedAt }) => (closedAt ? "closed" : "open"),
    },
    "There is no campaign yet. Start one with `termboard campaign create`.",
  );
  answer({ json }, found, text);
}

export async function showCampaign(id: string, { task, json }: InTask): Promise<void> {
  const campaign = await parseResponse(calls()[":campaign"].$get({ param: { task, campaign: pathPart(id) } }));
  answer({ json }, campaign, describe(campaign));
}

export async function closeCampaign(id: string, { task, json }: InTask): Promise<void> {
  const campaign = await parseResponse(calls()[":campaign"].close.$post({ param: { task, campaign: pathPart(id) } }));
  answer({ json }, campaign, `The campaign is closed, with ${progressOf(campaign)} judgements.`);
}

export async function replaceLink(id: string, rater: string, { task, json, days }: Life): Promise<void> {
  const param = { task, campaign: pathPart(id), rater: pathPart(rater) };
  const issued = await parseResponse(calls()[":campaign"].raters[":rater"].link.$post({ param, json: { days } }));
  if (!json) note("The old link no longer works. This one is shown only now:");
  answer({ json }, issued, issued.link);
}

export async function revokeLink(id: string, rater: string, { task, json }: InTask): Promise<void> {
  const param = { task, campaign: pathPart(id), rater: pathPart(rater) };
  await calls()[":campaign"].raters[":rater"].link.$delete({ param });
  answer({ json }, { rater }, "The link no longer works. The rater's judgements stay.");
}
