/**
 * Decides which campaign a board shows, and so also closes and deletes campaigns. For each question a board shows at
 * most one campaign, and only the organiser replaces it.
 *
 * A campaign of version 0.1 has no `shown`, and among those the one that closed last wins. So every change first writes
 * down what each closed campaign shows now. Otherwise taking one off the board would uncover another, unasked.
 */
import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { count } from "../../../core/base/wording.ts";
import { ASKED, isAnswerTo, type Question } from "../../../core/human-evaluation/answers.ts";
import type { CampaignView } from "../../../schema/api/human-evaluation.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { type Campaign, campaigns, judgements, raters } from "../../../schema/tables/human-evaluation.ts";
import { logged } from "../../model/log.ts";
import type { ApiContext } from "../../model/router.ts";
import type { Database, Statement } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";
import { loosenFolders } from "../../platform/folders.ts";
import { changeBoards } from "../boards/refresh.ts";

interface BoardChoice extends Pick<CampaignView, "onBoard" | "offBoard" | "replaces"> {
  /** The board's other closed campaigns, each with what it shows. */
  others: { campaign: Campaign; shown: Question[] }[];
}

async function answeredIn(db: Database, { id, protocol }: Campaign): Promise<Question[]> {
  // One judgement of each kind, with and without term scores, is enough to tell which questions were answered.
  const oneOfEachShape = await db
    .select({ value: judgements.value })
    .from(judgements)
    .innerJoin(raters, eq(raters.id, judgements.raterId))
    .where(eq(raters.campaignId, id))
    .groupBy(sql`${judgements.value} ->> 'kind'`, sql`${judgements.value} ->> 'rigid' is null`);
  return ASKED[protocol].filter((question) => oneOfEachShape.some(({ value }) => isAnswerTo(question, value)));
}

export async function boardChoiceOf(db: Database, campaign: Campaign): Promise<BoardChoice> {
  const onSameBoard = db
    .select()
    .from(campaigns)
    .where(and(eq(campaigns.testSetId, campaign.testSetId), eq(campaigns.condition, campaign.condition)))
    .orderBy(campaigns.closedAt);
  const [all, answered] = await Promise.all([onSameBoard, answeredIn(db, campaign)]);
  const closed = all.filter(({ closedAt }) => closedAt !== null);
  const campaignShown = new Map<Question, string>();
  for (const each of closed) {
    for (const question of each.shown ?? (await answeredIn(db, each))) campaignShown.set(question, each.id);
  }
  const shownBy = ({ id, protocol }: Campaign): Question[] =>
    ASKED[protocol].filter((question) => campaignShown.get(question) === id);
  const onBoard = shownBy(campaign);
  const offBoard = answered.filter((question) => !onBoard.includes(question));
  const others = closed
    .filter(({ id }) => id !== campaign.id)
    .map((other) => ({ campaign: other, shown: shownBy(other) }));
  const replaces = others.flatMap(({ campaign: { id, title }, shown }) => {
    const questions = shown.filter((question) => offBoard.includes(question));
    return questions.length > 0 ? { id, title, questions } : [];
  });
  return { onBoard, offBoard, replaces, others };
}

/**
 * Writes `change`, and makes the board show this campaign for `questions`. Other campaigns keep their other questions.
 */
async function choose(
  c: ApiContext,
  { id, testSetId, condition }: Campaign,
  { others }: BoardChoice,
  questions: Question[],
  change: Statement[],
): Promise<void> {
  const { services, task } = c.var;
  const { db } = services;
  const show = (campaign: string, shown: Question[]): Statement =>
    db.update(campaigns).set({ shown }).where(eq(campaigns.id, campaign));
  const rest = others.flatMap(({ campaign, shown }) => {
    const kept = shown.filter((question) => !questions.includes(question));
    return campaign.shown?.length === kept.length ? [] : [show(campaign.id, kept)];
  });
  const board = await db
    .select()
    .from(boards)
    .where(and(eq(boards.testSetId, testSetId), eq(boards.condition, condition)))
    .get();
  await changeBoards(services, task, [show(id, questions), ...rest, ...change], board);
}

function loggedShowing(c: ApiContext, { title }: Campaign, { replaces }: BoardChoice): Statement[] {
  return logged(c, "campaign.show", { campaign: title, replaces: replaces.map((other) => other.title) });
}

export async function closeCampaign(
  c: ApiContext,
  campaign: Campaign,
  { board = true, replace = false }: { board?: boolean; replace?: boolean },
): Promise<void> {
  if (campaign.closedAt !== null) return;
  const { db } = c.var.services;
  const choice = await boardChoiceOf(db, campaign);
  const shown = board && (replace || choice.replaces.length === 0) ? choice.offBoard : [];
  await choose(c, campaign, choice, shown, [
    db
      .update(campaigns)
      .set({ closedAt: Date.now() })
      .where(and(eq(campaigns.id, campaign.id), isNull(campaigns.closedAt))),
    ...logged(c, "campaign.close", { campaign: campaign.title }),
    ...(shown.length > 0 ? loggedShowing(c, campaign, choice) : []),
  ]);
}

export async function showCampaign(
  c: ApiContext,
  campaign: Campaign,
  { replace }: { replace?: boolean },
): Promise<void> {
  if (campaign.closedAt === null) {
    throw new ApiError(409, "campaign_open", "This campaign's scores can still change. Close it first.");
  }
  const choice = await boardChoiceOf(c.var.services.db, campaign);
  const { onBoard, offBoard, replaces } = choice;
  if (offBoard.length === 0) {
    if (onBoard.length > 0) return;
    throw new ApiError(409, "no_judgements", "This campaign has no judgements, and so no scores to show.");
  }
  if (replaces.length > 0 && !replace) {
    const titles = replaces.map(({ title, id }) => `"${title}" (${id})`).join(" and ");
    const cure = "Choose to replace them, or take them off the board first.";
    throw new ApiError(
      409,
      "replaces_scores",
      `The board shows the scores of ${titles} for the same questions. ${cure}`,
    );
  }
  await choose(c, campaign, choice, [...onBoard, ...offBoard], loggedShowing(c, campaign, choice));
}

export async function hideCampaign(c: ApiContext, campaign: Campaign): Promise<void> {
  const choice = await boardChoiceOf(c.var.services.db, campaign);
  if (choice.onBoard.length === 0) return;
  await choose(c, campaign, choice, [], logged(c, "campaign.hide", { campaign: campaign.title }));
}

export async function deleteCampaign(c: ApiContext, campaign: Campaign, { force }: { force?: boolean }): Promise<void> {
  const { db } = c.var.services;
  const isThis = eq(campaigns.id, campaign.id);
  const isItsRater = eq(raters.campaignId, campaign.id);
  const isItsJudgement = inArray(judgements.raterId, db.select({ id: raters.id }).from(raters).where(isItsRater));
  const judged = await db.$count(judgements, isItsJudgement);
  if (judged > 0 && !force) {
    const cure = "Export them if you need them, and then force the deletion.";
    throw new ApiError(
      409,
      "has_judgements",
      `Deleting this campaign would erase ${count(judged, "judgement")}. ${cure}`,
    );
  }
  await choose(
    c,
    campaign,
    await boardChoiceOf(db, campaign),
    [],
    [
      loosenFolders(db, campaigns, isThis),
      db.delete(judgements).where(isItsJudgement),
      db.delete(raters).where(isItsRater),
      db.delete(campaigns).where(isThis),
      ...logged(c, "campaign.delete", { campaign: campaign.title, judgements: judged }),
    ],
  );
}
