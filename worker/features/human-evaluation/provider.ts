/** Gives the boards their human scores. A closed campaign's judgements never change, so its scores are not stored. */
import { and, eq, exists, inArray, isNotNull } from "drizzle-orm";
import { ASKED, QUESTION_LABELS, type Question } from "../../../core/human-evaluation/answers.ts";
import { type HumanScore, humanScores } from "../../../core/human-evaluation/human-scores.ts";
import type { MetricDescription } from "../../../schema/api/external-metrics.ts";
import { type Campaign, campaigns, judgements, raters } from "../../../schema/tables/human-evaluation.ts";
import type { ExtraMetric, ExtraValue, Provider, Services } from "../../model/services.ts";
import { Cache } from "../../platform/cache.ts";
import { drive } from "../../platform/pacing.ts";
import { loadJudgedCampaign } from "./lookup.ts";

interface SystemScore extends HumanScore {
  question: Question;
  submission: string;
  /** A board asks for the score's resamples by this key, which begins with the campaign's id. */
  key: string;
}

const BYTES_PER_SCORE = 500;
const campaignScores = new Cache<SystemScore[]>((scores) =>
  scores.reduce((sum, { resamples }) => sum + BYTES_PER_SCORE + resamples.byteLength, 0),
);

async function scoresIn(services: Services, campaign: Campaign): Promise<SystemScore[]> {
  const cacheKey = `${campaign.id} ${campaign.closedAt}`;
  const kept = campaignScores.get(cacheKey);
  if (kept) return kept;
  const judged = await loadJudgedCampaign(services, campaign);
  const rated: SystemScore[] = [];
  for (const question of ASKED[campaign.protocol]) {
    for (const [system, score] of (await drive(humanScores(question, judged))).entries()) {
      const { submission } = judged.systems[system];
      if (score) rated.push({ ...score, question, submission, key: `${cacheKey} ${question} ${submission}` });
    }
  }
  campaignScores.set(cacheKey, rated);
  return rated;
}

function describe(question: Question): MetricDescription {
  const { name, kind, summary } = QUESTION_LABELS[question];
  return { id: `human_${question}`, name: `Human: ${name.toLowerCase()}`, kind, higherIsBetter: true, summary };
}

/** Raters see held-out segments too, so there is no live value. */
function boardValue({ score, interval, key }: SystemScore): ExtraValue {
  return interval ? { estimates: { final: { score, interval } }, resamples: key } : { estimates: { final: { score } } };
}

const signatureOf = ({ id, protocol, sampling, ratersPerItem }: Campaign): string =>
  `campaign:${id}|protocol:${protocol}|sampling:${sampling}|raters:${ratersPerItem}`;

export const humanProvider: Provider = {
  async describe(db, taskIds) {
    const judged = db
      .select({ id: judgements.id })
      .from(judgements)
      .innerJoin(raters, eq(raters.id, judgements.raterId))
      .where(eq(raters.campaignId, campaigns.id));
    const closed = await db
      .selectDistinct({ taskId: campaigns.taskId, protocol: campaigns.protocol, shown: campaigns.shown })
      .from(campaigns)
      .where(and(inArray(campaigns.taskId, taskIds), isNotNull(campaigns.closedAt), exists(judged)));
    return closed.flatMap(({ taskId, protocol, shown }) =>
      (shown ?? ASKED[protocol]).map((question) => ({ taskId, description: describe(question) })),
    );
  },

  async measure(services, { set, board, submissions }) {
    const { testSetId, condition, closedAt } = campaigns;
    const closed = await services.db
      .select()
      .from(campaigns)
      .where(and(eq(testSetId, set.id), eq(condition, board.condition), isNotNull(closedAt)))
      .orderBy(closedAt);
    // Scores from two samples are not comparable, so each question shows only one campaign. See board-choice.ts.
    const metrics = new Map<Question, ExtraMetric>();
    for (const campaign of closed) {
      const questions = campaign.shown ?? ASKED[campaign.protocol];
      if (questions.length === 0) continue;
      const shown = (await scoresIn(services, campaign)).filter(
        ({ question, submission }) => questions.includes(question) && submissions.includes(submission),
      );
      for (const [question, rated] of Map.groupBy(shown, (score) => score.question)) {
        metrics.set(question, {
          description: describe(question),
          signature: signatureOf(campaign),
          values: new Map(rated.map((score) => [score.submission, boardValue(score)])),
          awaitsRest: false,
        });
      }
    }
    return [...metrics.values()];
  },

  async resamples(services, key) {
    const [id, closedAt] = key.split(" ");
    // A large board asks for each score several times, so the campaign is looked up only if its scores are not kept.
    let scores = campaignScores.get(`${id} ${closedAt}`);
    if (!scores) {
      const campaign = await services.db.select().from(campaigns).where(eq(campaigns.id, id)).get();
      scores = campaign && (await scoresIn(services, campaign));
    }
    const rated = scores?.find((score) => score.key === key);
    if (!rated) throw new Error("A campaign changed while its board was built.");
    return { final: rated.resamples };
  },
};
