/** The site and the CLI import only this file of the Worker. It has types, and no code. */

import type { Langs } from "../core/base/test-set.ts";
import type { Languages } from "../core/language/language.ts";

export type { Identity } from "../schema/api/access.ts";
export type { Attribution, SegmentList, TermList, TermView, Trial } from "../schema/api/analysis.ts";
export type { BackupStart } from "../schema/api/backups.ts";
export type { EditionView, Entry, Leaderboard, Overall, Ranking, VersionList } from "../schema/api/boards.ts";
export type { Agreement, Comparison, Disagreement, Effect } from "../schema/api/comparisons.ts";
export type {
  ExternalMetricView,
  ExternalProgress,
  Lease,
  MetricDescription,
  ScorerView,
} from "../schema/api/external-metrics.ts";
export type { Consequence, Problem } from "../schema/api/fields.ts";
export type { Findings } from "../schema/api/findings.ts";
export type { EvidenceView, FlagReview, ReviewedOutput } from "../schema/api/flags.ts";
export type { HandoutView } from "../schema/api/handouts.ts";
export type {
  Assignment,
  CampaignResults,
  CampaignView,
  JudgementsImport,
  RaterLink,
  RatingItem,
} from "../schema/api/human-evaluation.ts";
export type { PublishedResults } from "../schema/api/publications.ts";
export type { SlicedBoard } from "../schema/api/slices.ts";
export type { Checklist, Receipt, ScoringProgress, SubmissionView } from "../schema/api/submissions.ts";
export type { TaskView } from "../schema/api/tasks.ts";
export type { TeamView } from "../schema/api/teams.ts";
export type { BankEstimate, BankView, CandidateView, Decision } from "../schema/api/term-banks.ts";
export type {
  BoardForecast,
  Droppable,
  ImportReport,
  ImportResult,
  TestSetView,
  VersionChanges,
} from "../schema/api/test-sets.ts";
export type { TrackView } from "../schema/api/tracks.ts";
export type { VariantList, VariantPreview } from "../schema/api/variants.ts";
export type { Api } from "./api.ts";

/** A rendered page, which the Worker keeps for visitors who are not signed in. */
export interface KeptPage {
  body: ArrayBuffer;
  headers: [string, string][];
  etag: string;
}

/** What a page finds in `Astro.locals.cfContext`. */
export interface SiteContext {
  /** The kept pages by URL. They share the budget of the Worker's caches, so one may be gone at any time. */
  keptPages: { get(url: string): KeptPage | undefined; set(url: string, page: KeptPage): void };
  /** Calls the API in the same isolate, with the visitor's own cookie, token and address. */
  fetchApi(input: string | URL | Request, init?: RequestInit): Promise<Response>;
  /** Gives two languages with their dictionaries, for a page that matches terms itself. */
  loadLanguages(langs: Langs): Promise<Languages>;
  /** Reads a form whose files `fetchApi` can hand on without a copy. Gives nothing for a body past the limit. */
  readMultipart(request: Request, maxBytes: number): Promise<FormData | undefined>;
  /** Calls `act`, unless this sender has sent this very form before. Then it gives the reply to that. */
  replyOnce(form: FormData, act: () => Promise<Response>): Promise<Response>;
}
