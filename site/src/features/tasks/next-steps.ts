/** Works out what a task's organiser should do next. */
import { type InferResponseType, parseResponse } from "hono/client";
import { officialMetrics } from "../../../../core/reports/tracks.ts";
import type {
  ExternalMetricView,
  ScoringProgress,
  SubmissionView,
  TaskView,
  TeamView,
} from "../../../../worker/api-types.ts";
import { registerPath, submitPath } from "../../client/paths.ts";
import type { OrganiserContext } from "../../ui/organiser/context.ts";
import { importPath, tabPath } from "../../ui/organiser/paths.ts";
import { count, listOf } from "../../ui/wording/format.ts";

/** The facts about a task that decide its next steps. */
export interface TaskStatus {
  task: TaskView;
  teams: TeamView[];
  scoring: ScoringProgress["testSets"];
  flagged: SubmissionView[];
  externalMetrics: ExternalMetricView[];
  publications: InferResponseType<OrganiserContext["calls"]["publications"]["$get"], 200>["publications"];
}

export async function loadTaskStatus({ task, calls, param }: OrganiserContext): Promise<TaskStatus> {
  const [{ teams }, progress, flagged, { publications }, { metrics }] = await Promise.all([
    parseResponse(calls.teams.$get({ param })),
    parseResponse(calls.scoring.$get({ param })),
    parseResponse(calls.submissions.$get({ param, query: { only: "flagged" } })),
    parseResponse(calls.publications.$get({ param })),
    task.externalMetrics.length > 0 ? parseResponse(calls["external-metrics"].$get({ param })) : { metrics: [] },
  ]);
  return {
    task,
    teams,
    scoring: progress.testSets,
    flagged: flagged.submissions,
    externalMetrics: metrics,
    publications,
  };
}

export function totalOf(scoring: TaskStatus["scoring"], figure: "total" | "done" | "failed"): number {
  return scoring.reduce((sum, set) => sum + set[figure], 0);
}

/** Something to do next: a link, and the reason for it. */
export interface Step {
  title: string;
  why: string;
  href: string;
}

const applicable = (steps: (Step | false)[]): Step[] => steps.filter((step) => step !== false);

/** Finds an official metric whose scorer has work left. That may be work on submissions that are on no board. */
export function awaitedMetric({ task, externalMetrics }: TaskStatus): ExternalMetricView | undefined {
  const official = officialMetrics(task);
  return externalMetrics.find(({ id, progress }) => official.includes(id) && progress.done < progress.total);
}

/** The steps for whatever keeps a result off its board, or out of date. */
export function scoringSteps(taskStatus: TaskStatus): Step[] {
  const { task, scoring, flagged } = taskStatus;
  const failed = totalOf(scoring, "failed");
  const outdated = scoring.filter((set) => set.outdated).length;
  const href = tabPath(task.slug, "scoring");
  const awaited = awaitedMetric(taskStatus);
  return applicable([
    awaited !== undefined && {
      title: `Run the scorer of ${awaited.name}`,
      why: "It is an official metric, so an entry has no rank while it is pending, and publishing waits.",
      href: tabPath(task.slug, "external-metrics"),
    },
    failed > 0 && {
      title: `Retry ${count(failed, "failed submission")}`,
      why: "Results cannot be published until each is scored, hidden or withdrawn.",
      href,
    },
    flagged.length > 0 && {
      title: `Review ${count(flagged.length, "flagged submission")}`,
      why: "A flagged entry has no rank until you clear it.",
      href: tabPath(task.slug, "flags"),
    },
    outdated > 0 && {
      title: `Re-score ${count(outdated, "test set")}`,
      why: "There is a newer version or a newer metric, and closed boards change only when you ask.",
      href,
    },
    scoring.some(({ settled }) => !settled) && {
      title: "Watch the scoring",
      why: "Some results have yet to reach their boards.",
      href,
    },
  ]);
}

function settingUpSteps({ task, teams, scoring }: TaskStatus): Step[] {
  const { slug, testSets } = task;
  const invited = task.registration === "invitation";
  const imported = testSets.flatMap(({ conditions }) => conditions);
  const unknown = task.conditions.filter(({ name }) => !imported.includes(name)).map(({ name }) => `“${name}”`);
  return applicable([
    testSets.length > 0 &&
      unknown.length > 0 && {
        title: `Check the dates of ${listOf(unknown)}`,
        why: "No test set has such a condition, so these dates hold for nothing.",
        href: tabPath(slug, "rules"),
      },
    testSets.length === 0 && {
      title: "Upload a test set",
      why: "A source, a reference and a glossary are enough.",
      href: importPath(slug),
    },
    task.closesAt === null && {
      title: "Set a deadline",
      why: "Without one, the task stays open until you release its test sets.",
      href: tabPath(slug, "rules"),
    },
    testSets.some(({ conditions }) => conditions.length > 1) &&
      task.conditions.length === 0 && {
        title: "Give the conditions their own dates",
        why: "As it is, a team can read one condition’s terms while it answers another.",
        href: tabPath(slug, "rules"),
      },
    teams.every(({ baseline }) => baseline) && {
      title: invited ? "Add the teams" : "Send teams the registration page",
      why: "No team has joined yet.",
      href: invited ? tabPath(slug, "teams") : registerPath(slug),
    },
    testSets.length > 0 &&
      totalOf(scoring, "total") === 0 && {
        title: "Add a baseline",
        why: "It tries out the test set, and gives teams a score to beat. After it, the source is fixed.",
        href: submitPath(slug, testSets[0].slug),
      },
  ]);
}

function finishingSteps({ task, publications }: TaskStatus): Step[] {
  const hidden = task.testSets.filter(({ state }) => state === "hidden").length;
  return applicable([
    hidden > 0 && {
      title: `Decide whether to release ${count(hidden, "test set")}`,
      why: "That opens references and outputs to everyone, so finish any human evaluation first. Until then, published scores have two decimals.",
      href: tabPath(task.slug, "test-sets"),
    },
    publications.length === 0 && {
      title: "Publish the results",
      why: "The task is closed, and its rankings have no permanent address yet.",
      href: tabPath(task.slug, "publish"),
    },
  ]);
}

/** The most pressing step comes first. */
export function nextSteps(taskStatus: TaskStatus): Step[] {
  const { task, teams } = taskStatus;
  const waiting = teams.filter(({ status }) => status === "pending").length;
  return applicable([
    waiting > 0 && {
      title: `Approve or reject ${count(waiting, "waiting team")}`,
      why: "A team gets the source only once it is approved.",
      href: tabPath(task.slug, "teams"),
    },
    ...scoringSteps(taskStatus),
    ...(task.state === "closed" && task.testSets.length > 0 ? finishingSteps(taskStatus) : settingUpSteps(taskStatus)),
  ]);
}
