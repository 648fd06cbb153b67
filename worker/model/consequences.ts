/**
 * What a change would make public, or replace in public. It is found by comparing the task before and after, so it
 * does not matter which setting brings it about: a deadline, an extension and a rejection can each close a task.
 */
import { eq } from "drizzle-orm";
import type { Consequence } from "../../schema/api/fields.ts";
import { boards, publications } from "../../schema/tables/boards.ts";
import { submissions } from "../../schema/tables/submissions.ts";
import type { Database } from "../platform/database.ts";
import { ApiError } from "../platform/errors.ts";
import { holdoutShare } from "./holdout.ts";
import { secrecyOf } from "./policy.ts";
import { hasClosed, isClosed, openingOf } from "./schedule.ts";
import { type LoadedTask, officialMetric } from "./tasks.ts";
import { conditionsOf, type LoadedTestSet, testSetsOf } from "./test-sets.ts";

/** A sentence for each consequence that a change has. */
export type Consequences = Partial<Record<Consequence, string | false>>;

interface Change {
  before: LoadedTask;
  after: LoadedTask;
  /** The task's test sets that are neither released nor for development. */
  hidden: LoadedTestSet[];
}

const list = new Intl.ListFormat("en-GB");
const quoted = (names: string[]): string => list.format(names.map((name) => `“${name}”`));
const percent = (share: number): string => `${Number((share * 100).toPrecision(12))}%`;

function consequencesOfDates({ before, after }: Change): Consequences {
  if (hasClosed(before)) {
    const reopens =
      "The task opens again, and its boards can change. What they showed since the close is known for good.";
    return { reopens: !hasClosed(after) && reopens };
  }
  if (hasClosed(after)) {
    return {
      closes: "The task closes at once, since its deadline and every extension are past. Later uploads are late.",
    };
  }
  const isPast = ({ closesAt }: { closesAt: number | null }): boolean => closesAt !== null && Date.now() > closesAt;
  if (isPast(after) && !isPast(before)) {
    return { closes: "The deadline is past, so later uploads are late for every team that has no extension." };
  }
  const hadEnded = (name: string): boolean => before.conditions.some((own) => own.name === name && isPast(own));
  const ended = after.conditions.filter((own) => isPast(own) && !hadEnded(own.name)).map(({ name }) => name);
  return { closes: ended.length > 0 && `The end of ${quoted(ended)} is past, so later uploads there are late.` };
}

function consequencesForSource({ before, after, hidden }: Change): Consequences {
  const isOpen = (task: LoadedTask, condition: string): boolean => Date.now() >= openingOf(task, condition);
  const conditions = [...new Set(hidden.flatMap(conditionsOf))];
  const opened = conditions.filter((name) => !isOpen(before, name) && isOpen(after, name));
  const terms = conditions.length > 1 ? `, with the terms of ${quoted(opened)}` : "";
  const admitsAll = hidden.length > 0 && before.registration !== "open" && after.registration === "open";
  const sentences = [
    opened.length > 0 && `Approved teams get the source at once${terms}.`,
    admitsAll && "Anyone can register without your approval, and so get the source once the task is open.",
  ];
  return { source: sentences.filter(Boolean).join(" ") };
}

function consequencesForHoldout({ before, after, hidden }: Change): Consequences {
  const [was, is] = [holdoutShare(before), holdoutShare(after)];
  if (was === 0 || secrecyOf(after).blind || hidden.every((set) => isClosed(before, set))) return {};
  if (hasClosed(after))
    return { holdout: `Everyone sees the final scores, with the ${percent(was)} that was held out.` };
  const lowered = `The holdout falls from ${percent(was)} to ${percent(is)}, so everyone sees scores on segments that were held out.`;
  return { holdout: is < was && lowered };
}

function consequencesForSecrecy({ before, after, hidden }: Change, sets: LoadedTestSet[]): Consequences {
  const [was, is] = [secrecyOf(before), secrecyOf(after)];
  const opensOutputs = (was.pseudonyms || was.blind) && !is.pseudonyms && !is.blind && sets.length > hidden.length;
  return {
    names: was.pseudonyms && !is.pseudonyms && "Everyone sees the real names of the teams and their systems.",
    scores: was.blind && !is.blind && "Everyone sees the scores and ranks, which were blind.",
    outputs: opensOutputs && "Everyone can read the teams' outputs on development sets and released sets.",
  };
}

/** Says what changes in each track that has a closed test set. A release can close one while the task runs. */
function consequencesForTracks({ before, after }: Change, sets: LoadedTestSet[]): (string | false)[] {
  const final = sets.filter((set) => isClosed(before, set) && isClosed(after, set));
  return [...new Set(final.map(({ track }) => track))].flatMap((slug) => {
    const [was, is] = [before, after].map(({ tracks }) => tracks.find((track) => track.slug === slug));
    const rankings = `The final rankings${is ? ` of “${is.title}”` : ""}`;
    const metric = officialMetric(after, slug);
    const weighed = is?.weighting === "directions" ? "language direction" : "test set";
    return [
      officialMetric(before, slug) !== metric && `${rankings} are sorted by ${metric}.`,
      was?.weighting !== is?.weighting && `${rankings} give each ${weighed} the same weight.`,
    ];
  });
}

function consequencesForRankings(change: Change, sets: LoadedTestSet[]): Consequences {
  const { before, after } = change;
  const isLater = (after.closesAt ?? 0) > (before.closesAt ?? Number.POSITIVE_INFINITY);
  const sentences = [
    ...consequencesForTracks(change, sets),
    hasClosed(before) &&
      hasClosed(after) &&
      isLater &&
      "Late uploads that came before the new deadline join the final rankings.",
  ];
  return { rankings: sentences.filter(Boolean).join(" ") };
}

/**
 * An unknown condition is not refused. Its dates may have to be set before its test set is imported, since the terms
 * would otherwise be handed out at once.
 */
function consequencesOfNames({ before, after }: Change, sets: LoadedTestSet[]): Consequences {
  const known = new Set([...sets.flatMap(conditionsOf), ...before.conditions.map(({ name }) => name)]);
  const unknown = after.conditions.map(({ name }) => name).filter((name) => !known.has(name));
  if (sets.length === 0 || unknown.length === 0) return {};
  return { unknown_condition: `No test set has a condition ${quoted(unknown)}, so those dates hold for nothing yet.` };
}

async function hasSubmissions(db: Database, task: LoadedTask): Promise<boolean> {
  const first = await db
    .select({ id: submissions.id })
    .from(submissions)
    .innerJoin(boards, eq(boards.id, submissions.boardId))
    .where(eq(boards.taskId, task.id))
    .limit(1);
  return first.length > 0;
}

export async function consequencesOf(db: Database, before: LoadedTask, after: LoadedTask): Promise<Consequences> {
  const [sets, hasResults] = await Promise.all([testSetsOf(db, before), hasSubmissions(db, before)]);
  const change = { before, after, hidden: sets.filter((set) => !set.development && set.releasedAt === null) };
  return {
    ...consequencesOfDates(change),
    ...(hasResults && {
      ...consequencesForSecrecy(change, sets),
      ...consequencesForHoldout(change),
      ...consequencesForRankings(change, sets),
    }),
    ...consequencesForSource(change),
    ...consequencesOfNames(change, sets),
  };
}

/** A caller that sent no `confirmed` accepts everything. */
export function requireConfirmed(consequences: Consequences, confirmed: readonly string[] | undefined): void {
  const problems = Object.entries(consequences).flatMap(([code, message]) => (message ? { code, message } : []));
  if (!confirmed || problems.every(({ code }) => confirmed.includes(code))) return;
  throw new ApiError(409, "confirmation_needed", problems.map(({ message }) => message).join("\n"), { problems });
}

/** Published results have the real names and the holdout, so nothing may open the task again. */
export async function requireStaysClosed(db: Database, before: LoadedTask, after: LoadedTask): Promise<void> {
  if (!hasClosed(before) || hasClosed(after)) return;
  if (!(await db.$count(publications, eq(publications.taskId, before.id)))) return;
  const detail = "The results are published, so the task cannot be opened again. For another round, create a new task.";
  throw new ApiError(409, "published", detail);
}
