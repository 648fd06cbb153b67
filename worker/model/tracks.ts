/**
 * A track is a group of a task's test sets, with its own official metric, primaries and overall rankings. The test sets
 * that are in no declared track make up the implicit one, whose slug is null.
 */

import { and, eq, isNull } from "drizzle-orm";
import { formatLangs } from "../../core/language/codes.ts";
import type { TrackView } from "../../schema/api/tracks.ts";
import { type Board, boards } from "../../schema/tables/boards.ts";
import type { DeclaredTrack, Task, Weighting } from "../../schema/tables/tasks.ts";
import { langsOf, type TestSetRow } from "../../schema/tables/test-sets.ts";
import type { Database, Statement } from "../platform/database.ts";
import { ApiError, notFound } from "../platform/errors.ts";
import { boardOf } from "./boards.ts";
import { officialMetric } from "./tasks.ts";
import { conditionsOf, type LoadedTestSet } from "./test-sets.ts";

export interface Track {
  slug: string | null;
  title: string;
  /** This is its official metric: its own, or else the task's. */
  metric: string;
  weighting: Weighting;
  /** These test sets count towards its overall rankings, so they include no development set. */
  sets: LoadedTestSet[];
}

/** A board with no test set ranks these, under one condition. */
type OverallPlace = Pick<Board, "track" | "direction" | "condition">;

/** Gives a test set's language pair, such as `en-pl`. */
export function directionOf(set: Pick<TestSetRow, "sourceLang" | "targetLang">): string {
  return formatLangs(langsOf(set));
}

export function directionsOf(track: Track): string[] {
  return [...new Set(track.sets.map(directionOf))];
}

/** Gives a task's tracks, and never none. The implicit one comes first, and is left out if the others hold everything. */
export function tracksOf(task: Task, sets: LoadedTestSet[]): Track[] {
  const title = task.tracks.length > 0 ? "Other test sets" : task.title;
  const [implicit, ...declared] = [{ slug: null, title, weighting: "test_sets" } as const, ...task.tracks].map(
    (track) => ({
      ...track,
      metric: officialMetric(task, track.slug),
      sets: sets.filter((set) => set.overall && set.track === track.slug),
    }),
  );
  return declared.length > 0 && implicit.sets.length === 0 ? declared : [implicit, ...declared];
}

function unknownTrack(task: Task, slug: string): ApiError {
  const slugs = task.tracks.map((track) => track.slug).join(", ");
  const advice = slugs ? `Choose from ${slugs}.` : "This task has no tracks.";
  return new ApiError(422, "unknown_track", `There is no track "${slug}". ${advice}`);
}

export function requireDeclared(task: Task, slug: string): DeclaredTrack {
  const track = task.tracks.find((declared) => declared.slug === slug);
  if (!track) throw unknownTrack(task, slug);
  return track;
}

/** Finds the track that a request names. With no slug, it is the first that has a test set to rank. */
export function requireTrack(task: Task, sets: LoadedTestSet[], slug: string | undefined): Track {
  const tracks = tracksOf(task, sets);
  if (slug === undefined) return tracks.find((track) => track.sets.length > 0) ?? tracks[0];
  const track = tracks.find((each) => each.slug === slug);
  if (!track) throw unknownTrack(task, slug);
  return track;
}

/** Gives the test sets that an overall board draws on. */
export function setsBehind({ track, direction, condition }: OverallPlace, sets: LoadedTestSet[]): LoadedTestSet[] {
  return sets.filter(
    (set) =>
      set.overall &&
      set.track === track &&
      (direction === null || directionOf(set) === direction) &&
      conditionsOf(set).includes(condition),
  );
}

/** Gives each test set's weight in a mean. Where directions weigh the same, a direction's test sets share one unit. */
export function weightsOf(weighting: Weighting, sets: Pick<TestSetRow, "sourceLang" | "targetLang">[]): number[] {
  const directions = sets.map(directionOf);
  return directions.map((own) => (weighting === "directions" ? 1 / directions.filter((d) => d === own).length : 1));
}

/** A track has a board for each condition, and one more for each direction that has several of its test sets, not all. */
function overallBoardsDue(task: Task, sets: LoadedTestSet[]) {
  return tracksOf(task, sets).flatMap((track) => {
    const oldestFirst = track.sets.toSorted((a, b) => a.createdAt - b.createdAt).flatMap((set) => set.boards);
    return [...Map.groupBy(oldestFirst, (board) => board.condition)].flatMap(([condition, own]) => {
      const whole = { taskId: task.id, track: track.slug, direction: null, condition, position: own[0].position };
      const parts = directionsOf(track).map((direction) => ({ ...whole, direction }));
      const hasRanking = (part: OverallPlace): boolean => {
        const { length } = setsBehind(part, sets);
        return length > 1 && length < own.length;
      };
      return [whole, ...parts.filter(hasRanking)].map((board) => ({ ...board, id: overallId(task, board) }));
    });
  });
}

/** The id follows from what the board ranks, so two calls that add it at once add one row. */
function overallId(task: Task, { track, direction, condition }: OverallPlace): string {
  const group = track === null && direction === null ? "" : `:${track ?? ""}:${direction ?? ""}`;
  return `${task.id}${group}/${condition}`;
}

function storedOverallBoards(db: Database, task: Task): Promise<Board[]> {
  return db
    .select()
    .from(boards)
    .where(and(eq(boards.taskId, task.id), isNull(boards.testSetId)))
    .orderBy(boards.direction, boards.position, boards.condition);
}

/** Says whether a task still has this overall board. `sets` are all of the task's, here and below. */
export function isDue(board: Board, task: Task, sets: LoadedTestSet[]): boolean {
  return overallBoardsDue(task, sets).some(({ id }) => id === board.id);
}

/** Adds the overall boards that these test sets call for. One that is no longer due is deleted by its next build. */
export async function addOverallBoards(db: Database, task: Task, sets: LoadedTestSet[]): Promise<Statement[]> {
  const stored = new Set((await storedOverallBoards(db, task)).map(({ id }) => id));
  return overallBoardsDue(task, sets)
    .filter(({ id }) => !stored.has(id))
    .map((row) => db.insert(boards).values(row).onConflictDoNothing());
}

/**
 * Gives the overall boards of every track and direction, track by track. It adds those that have no row yet, such as
 * the directions of a task that an earlier release stored.
 */
export async function overallBoardsOf(db: Database, task: Task, sets: LoadedTestSet[]): Promise<Board[]> {
  const due = new Set(overallBoardsDue(task, sets).map(({ id }) => id));
  const read = async (): Promise<Board[]> => (await storedOverallBoards(db, task)).filter(({ id }) => due.has(id));
  let found = await read();
  if (found.length < due.size) {
    const [first, ...others] = await addOverallBoards(db, task, sets);
    if (first) await db.batch([first, ...others]);
    found = await read();
  }
  return tracksOf(task, sets).flatMap(({ slug }) => found.filter((board) => board.track === slug));
}

/** Gives the overall boards of a track or of one of its directions, one for each condition, and never none. */
export async function boardsOfTrack(
  db: Database,
  task: Task,
  sets: LoadedTestSet[],
  track: Track,
  direction?: string,
): Promise<Board[]> {
  const all = (await overallBoardsOf(db, task, sets)).filter((board) => board.track === track.slug);
  const owner = track.slug === null ? "the task" : `the track "${track.slug}"`;
  if (all.length === 0) throw notFound(`overall ranking until ${owner} has a test set that counts towards one`);
  const whole = all.filter((board) => board.direction === null);
  if (direction === undefined) return whole;

  const own = track.sets.filter((set) => directionOf(set) === direction);
  if (own.length === 0) {
    const detail = `There is no direction "${direction}" in ${owner}. Choose from ${directionsOf(track).join(", ")}.`;
    throw new ApiError(422, "unknown_direction", detail);
  }
  // Where a direction has all of a condition's test sets, the track's board is its ranking.
  const found = whole.flatMap((board) => {
    if (setsBehind(board, sets).every((set) => own.includes(set))) return board;
    return all.filter((part) => part.condition === board.condition && part.direction === direction);
  });
  if (found.length > 0) return found;
  const slugs = own.map(({ slug }) => slug).join(", ");
  throw notFound(`ranking across ${direction}, which has one test set for each condition. Read the board of ${slugs}`);
}

/** Finds the overall board that a request names. What it leaves out is the first track, whole, and the first condition. */
export async function requireOverallBoard(
  db: Database,
  task: Task,
  sets: LoadedTestSet[],
  asked: { track?: string; direction?: string; condition?: string },
): Promise<Board> {
  const choices = await boardsOfTrack(db, task, sets, requireTrack(task, sets, asked.track), asked.direction);
  return boardOf(choices, asked.condition ?? choices[0].condition);
}

/** Names a track's overall ranking in a sentence. */
export function rankingNameOf(task: Task, track: string | null): string {
  const declared = task.tracks.find(({ slug }) => slug === track);
  if (declared) return `the overall ranking of “${declared.title}”`;
  return task.tracks.length > 0 ? "the overall ranking of the test sets in no track" : "the overall ranking";
}

export function viewTrack(task: Task, track: Track): TrackView {
  return {
    slug: track.slug,
    title: track.title,
    metric: track.metric,
    ownMetric: task.tracks.find(({ slug }) => slug === track.slug)?.metric ?? null,
    weighting: track.weighting,
    testSets: track.sets.map(({ slug }) => slug),
    conditions: [...new Set(track.sets.flatMap(conditionsOf))],
    directions: directionsOf(track),
  };
}

export function viewTracks(task: Task, sets: LoadedTestSet[]): TrackView[] {
  return tracksOf(task, sets).map((track) => viewTrack(task, track));
}
