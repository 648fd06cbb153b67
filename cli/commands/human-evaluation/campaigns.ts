/** The commands that start, show, close and delete campaigns, and manage their raters' links. */
import { parseResponse } from "hono/client";
import { campaignsTable, progressOf, ratersTable } from "../../../core/reports/campaigns.ts";
import { fields } from "../../../core/reports/table.ts";
import type { CampaignView } from "../../../worker/api-types.ts";
import { answer, facts, type InTask } from "../../client/answer.ts";
import { ask, isOnTerminal } from "../../client/ask-first.ts";
import { type Connection, connectAsUser, pathPart } from "../../client/connection.ts";
import { Refused } from "../../client/send.ts";
import { terminalTable } from "../../terminal/table.ts";
import { note } from "../../terminal/terminal.ts";

export interface LinkOptions extends InTask {
  days?: number;
}

export interface CreateOptions
  extends LinkOptions,
    Partial<Pick<CampaignView, "condition" | "title" | "sampling" | "seed" | "segments" | "ratersPerItem">> {
  testset: string;
  protocol: CampaignView["protocol"];
  rater: string[];
  system?: string[];
  early?: boolean;
  wholeDocuments?: boolean;
}

export interface BoardOptions extends InTask {
  board?: boolean;
  replace?: boolean;
}

export interface DeleteOptions extends InTask {
  force?: boolean;
}

const calls = (): Connection["api"]["tasks"][":task"]["campaigns"] => connectAsUser().api.tasks[":task"].campaigns;

/** The option that overrides each refusal. The server's messages do not name it, since pages show them too. */
const OVERRIDES: Record<string, string> = {
  not_closed: "--early",
  replaces_scores: "--replace",
  has_judgements: "--force",
};

function nameOverride(error: unknown): never {
  if (!(error instanceof Refused) || !Object.hasOwn(OVERRIDES, error.code)) throw error;
  const { status, code, message } = error;
  throw new Refused(status, { code, detail: `${message} To go ahead, add ${OVERRIDES[code]}.` });
}

const titlesOf = ({ replaces }: CampaignView): string => replaces.map(({ title }) => `"${title}"`).join(" and ");

function describeBoardState(campaign: CampaignView, task: string): string {
  const { id, offBoard, onBoard, replaces } = campaign;
  if (offBoard.length === 0) return onBoard.length > 0 ? "Its scores are on the board." : "It has no scores.";
  const command = `termboard campaign board add ${id} --task ${task}`;
  return replaces.length > 0
    ? `The board keeps the scores of ${titlesOf(campaign)}. To replace them, use \`${command} --replace\`.`
    : `Its scores are not on the board. To put them there, use \`${command}\`.`;
}

function describe(campaign: CampaignView): string {
  const about = facts({
    id: campaign.id,
    title: campaign.title,
    "test set": `${campaign.testSet}, ${campaign.condition}, version ${campaign.version}`,
    protocol: campaign.protocol,
    systems: campaign.systems.map(({ system }) => system).join(", "),
    segments: `${campaign.segments}, ${campaign.sampling}, seed ${campaign.seed}`,
    "rated by a passage": campaign.passages || null,
    "not compared": campaign.uncompared || null,
    items: campaign.items,
    "raters per item": campaign.ratersPerItem,
    judged: progressOf(campaign),
    closed: campaign.closedAt,
    "on the board": campaign.onBoard.join(", ") || "no",
  });
  return `${about}\n\n${terminalTable(ratersTable(campaign.raters, campaign.closedAt !== null))}`;
}

export async function createCampaign({ task, json, testset, rater, system, ...plan }: CreateOptions): Promise<void> {
  const started = await parseResponse(
    calls().$post({ param: { task }, json: { ...plan, testSet: testset, raters: rater, systems: system } }),
  ).catch(nameOverride);
  if (!json) {
    note(`The campaign ${started.id} has started. Segments: ${started.segments}. Judgements: ${progressOf(started)}.`);
    if (started.uncompared) {
      note(`Segments with no comparison, since a term could not be found and concealed: ${started.uncompared}.`);
    }
    if (started.testSetPublic) note("This test set is public, so a rater can look up who wrote an output.");
    note("Send each link to its rater in private. They are shown only now:");
  }
  answer({ json }, started, terminalTable({ rows: started.links, columns: fields({ name: "rater", link: "link" }) }));
}

export async function listCampaigns({ task, json }: InTask): Promise<void> {
  const found = await parseResponse(calls().$get({ param: { task } }));
  const empty = "There is no campaign yet. Start one with `termboard campaign create`.";
  answer({ json }, found, terminalTable({ ...campaignsTable(found.campaigns), empty }));
}

export async function showCampaign(id: string, { task, json }: InTask): Promise<void> {
  const campaign = await parseResponse(calls()[":campaign"].$get({ param: { task, campaign: pathPart(id) } }));
  answer({ json }, campaign, describe(campaign));
}

async function askAboutBoard(campaign: CampaignView): Promise<Pick<BoardOptions, "board" | "replace">> {
  if (campaign.closedAt || campaign.offBoard.length === 0) return { board: false };
  const replace = campaign.replaces.length > 0;
  const instead = replace ? `, in place of those of ${titlesOf(campaign)}` : "";
  const scores = `Its scores, from ${progressOf(campaign)} judgements, can go on the public board${instead}.`;
  return { board: await ask(scores, "Put them there?"), replace };
}

export async function closeCampaign(id: string, { task, json, ...given }: BoardOptions): Promise<void> {
  const call = calls()[":campaign"];
  const param = { task, campaign: pathPart(id) };
  const mustAsk = given.board === undefined && !given.replace && isOnTerminal();
  const { board, replace } = mustAsk ? await askAboutBoard(await parseResponse(call.$get({ param }))) : given;
  const query = { board: board?.toString(), replace: replace?.toString() };
  const campaign = await parseResponse(call.close.$post({ param, query }));
  const closed = `The campaign is closed, with ${progressOf(campaign)} judgements.`;
  answer({ json }, campaign, `${closed} ${describeBoardState(campaign, task)}`);
}

export async function addToBoard(id: string, { task, json, replace }: BoardOptions): Promise<void> {
  const [param, query] = [{ task, campaign: pathPart(id) }, { replace: replace?.toString() }];
  const campaign = await parseResponse(calls()[":campaign"].board.$put({ param, query })).catch(nameOverride);
  answer({ json }, campaign, describeBoardState(campaign, task));
}

export async function removeFromBoard(id: string, { task, json }: InTask): Promise<void> {
  const campaign = await parseResponse(calls()[":campaign"].board.$delete({ param: { task, campaign: pathPart(id) } }));
  answer({ json }, campaign, "Its scores are off the board. Published results keep what they showed.");
}

export async function deleteCampaign(id: string, { task, json, force }: DeleteOptions): Promise<void> {
  await calls()
    [":campaign"].$delete({ param: { task, campaign: pathPart(id) }, query: { force: force?.toString() } })
    .catch(nameOverride);
  answer({ json }, { campaign: id }, "The campaign is deleted, with its links and judgements.");
}

export async function replaceLink(id: string, rater: string, { task, json, days }: LinkOptions): Promise<void> {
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
