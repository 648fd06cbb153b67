/** Turns a task's rules into the values of the form's fields, and the posted form into the changes for the API. */

import type { InferRequestType } from "hono/client";
import { DEFAULT_CONDITION } from "../../../../core/base/test-set.ts";
import type { TaskView } from "../../../../worker/api-types.ts";
import { refuseAsInvalid } from "../../client/problem.ts";
import { dateValues, readDate } from "../../ui/forms/dates.ts";
import { mergeEdits } from "../../ui/forms/edits.ts";
import { type Form, readChoice, readNumber } from "../../ui/forms/form.ts";
import type { OrganiserContext } from "../../ui/organiser/context.ts";
import { describeCondition } from "../../ui/wording/tasks.ts";

type Changes = InferRequestType<OrganiserContext["calls"]["$patch"]>["json"];
type Conditions = TaskView["conditions"];

export const REGISTRATIONS: Record<TaskView["registration"], string> = {
  approval: "Teams register, and wait for approval",
  open: "Teams register, and are approved at once",
  invitation: "Only an organiser adds teams",
};

const LABELS: Record<string, string> = {
  title: "the title",
  description: "the description",
  opens: "the opening",
  closes: "the deadline",
  registration: "registration",
  quota: "the quota",
  dailyQuota: "the daily limit",
  metric: "the official metric",
  holdout: "the holdout",
  pseudonyms: "the box for pseudonyms",
  blind: "the box for blind scores",
};

/** A condition's date fields are named after it, and not numbered, since the list may change while the form is open. */
export const dateFieldOf = (edge: "opens" | "closes", condition: string): string =>
  `${edge}:${encodeURIComponent(condition)}`;

export const descriptionFieldOf = (condition: string): string => `description:${encodeURIComponent(condition)}`;

const CONDITION_LABELS: Record<string, string> = { opens: "start", closes: "end", description: "description" };

function labelOf(field: string): string {
  const [rule, condition] = field.replace(/-(day|time|zone)$/, "").split(":");
  if (condition === undefined) return LABELS[rule];
  return `the ${CONDITION_LABELS[rule]} of ${decodeURIComponent(condition)}`;
}

/**
 * Gives a row for each condition that the task or the sent form knows, and a nameless one for a condition that is yet to be
 * imported. An end in the same minute as the task's deadline is shown as a blank, since it moves with the deadline.
 */
export function conditionRows({ conditions, testSets, closesAt }: TaskView, sent?: Form): Conditions {
  const imported = testSets.flatMap((set) => set.conditions).filter((name) => name !== DEFAULT_CONDITION);
  const inForm = sent?.fields.getAll("condition").map(String) ?? [];
  return [...new Set([...conditions.map(({ name }) => name), ...imported, ...inForm, ""])].map((name) => {
    const own = conditions.find((other) => other.name === name) ?? { name, opensAt: null, closesAt: null };
    return own.closesAt?.slice(0, 16) === closesAt?.slice(0, 16) ? { ...own, closesAt: null } : own;
  });
}

/** Gives the conditions that can be described, each with its present sentence. */
export function descriptionRows(task: TaskView): TaskView["conditionDescriptions"] {
  const names = [...task.conditionDescriptions, ...conditionRows(task)].map(({ name }) => name).filter(Boolean);
  return [...new Set(names)].map((name) => ({ name, description: describeCondition(task, name) ?? "" }));
}

const isDated = ({ opensAt, closesAt }: Conditions[number]): boolean => Boolean(opensAt || closesAt);

/** The default is shown as a blank, so that saving a first deadline brings its holdout along. */
function ownHoldout({ holdout, closesAt }: TaskView): number | null {
  return holdout === (closesAt ? 0.3 : 0) ? null : holdout;
}

export function ruleValues(task: TaskView, sent?: Form): Record<string, string> {
  const holdout = ownHoldout(task);
  const conditions = conditionRows(task, sent).map(({ name, opensAt, closesAt }) => ({
    ...dateValues(dateFieldOf("opens", name), opensAt, "opening"),
    ...dateValues(dateFieldOf("closes", name), closesAt, "deadline"),
  }));
  return {
    title: task.title,
    description: task.description,
    metric: task.metric,
    registration: task.registration,
    quota: String(task.quota),
    dailyQuota: String(task.dailyQuota ?? ""),
    holdout: holdout === null ? "" : String(Number((holdout * 100).toPrecision(12))),
    pseudonyms: task.pseudonyms ? "on" : "",
    blind: task.blind ? "on" : "",
    ...dateValues("opens", task.opensAt, "opening"),
    ...dateValues("closes", task.closesAt, "deadline"),
    ...Object.assign({}, ...conditions),
    ...Object.fromEntries(
      descriptionRows(task).map(({ name, description }) => [descriptionFieldOf(name), description]),
    ),
  };
}

function readConditions(form: Form, rows: Conditions): Conditions {
  const typed = rows.map(({ name, opensAt, closesAt }) => ({
    name: name || form.text("new-condition"),
    opensAt: readDate(form, dateFieldOf("opens", name), opensAt, "opening"),
    closesAt: readDate(form, dateFieldOf("closes", name), closesAt, "deadline"),
  }));
  const dated = typed.filter(isDated);
  return dated.every(({ name }) => name) ? dated : refuseAsInvalid("Name the condition that you gave dates to.");
}

/** Gives only the rules that the user changed, so that the log names just those, and defaults stay defaults. */
export function readChanges(sent: Form, task: TaskView): Changes {
  const form = mergeEdits(sent, ruleValues(task, sent), labelOf);
  const rows = conditionRows(task, sent);
  const percent = readNumber(form, "holdout");
  const typed: Changes = {
    title: form.text("title"),
    description: form.text("description").replaceAll("\r\n", "\n"),
    metric: form.text("metric"),
    registration: readChoice(form, "registration", REGISTRATIONS),
    opensAt: readDate(form, "opens", task.opensAt, "opening"),
    closesAt: readDate(form, "closes", task.closesAt, "deadline"),
    conditions: readConditions(form, rows),
    conditionDescriptions: descriptionRows(task).flatMap(({ name, description: saved }) => {
      const description = form.text(descriptionFieldOf(name));
      return description === saved || !sent.fields.has(descriptionFieldOf(name)) ? [] : { name, description };
    }),
    quota: readNumber(form, "quota") ?? refuseAsInvalid("quota: Give a number."),
    dailyQuota: readNumber(form, "dailyQuota"),
    holdout: percent === null ? null : Number((percent / 100).toPrecision(12)),
    pseudonyms: form.text("pseudonyms") !== "",
    blind: form.text("blind") !== "",
  };
  const saved: Record<string, unknown> = {
    ...task,
    description: task.description.trim(),
    holdout: ownHoldout(task),
    conditions: rows.filter(isDated),
    conditionDescriptions: [],
  };
  return Object.fromEntries(
    Object.entries(typed).filter(([rule, value]) => JSON.stringify(value) !== JSON.stringify(saved[rule])),
  );
}
