import type { InferRequestType } from "hono/client";
import { DEFAULT_CONDITION } from "../../../../core/test-set.ts";
import type { TaskView } from "../../../../worker/api-types.ts";
import { refuseAsInvalid } from "../../api/problem.ts";
import { readChoice, readNumber } from "../../forms/read-fields.ts";
import type { Form } from "../../forms/read-form.ts";
import { dateValues, readDate } from "../dates.ts";
import type { Desk } from "../desk.ts";

export type Changes = InferRequestType<Desk["calls"]["$patch"]>["json"];
type Conditions = TaskView["conditions"];

export const REGISTRATIONS: Record<TaskView["registration"], string> = {
  approval: "Teams register, and wait for approval",
  open: "Teams register, and are approved at once",
  invitation: "Only an organiser adds teams",
};

/** A row for each condition that the task knows, and a nameless one for a condition that is yet to be imported. */
export function conditionRows({ conditions, testSets }: TaskView): Conditions {
  const imported = testSets.flatMap((set) => set.conditions).filter((name) => name !== DEFAULT_CONDITION);
  return [...new Set([...conditions.map(({ name }) => name), ...imported, ""])].map(
    (name) => conditions.find((own) => own.name === name) ?? { name, opensAt: null, closesAt: null },
  );
}

/** The default is shown as a blank, so that saving a first deadline brings its holdout along. */
function ownHoldout({ holdout, closesAt }: TaskView): number | null {
  return holdout === (closesAt ? 0.3 : 0) ? null : holdout;
}

export function ruleValues(task: TaskView): Record<string, string> {
  const holdout = ownHoldout(task);
  const conditions = conditionRows(task).map(({ name, opensAt, closesAt }, row) => ({
    [`condition-${row}`]: name,
    ...dateValues(`opens-${row}`, opensAt, "opening"),
    ...dateValues(`closes-${row}`, closesAt, "deadline"),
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
  };
}

function readConditions(form: Form, task: TaskView): Conditions {
  return conditionRows(task).flatMap((saved, row) => {
    const name = form.text(`condition-${row}`);
    const opensAt = readDate(form, `opens-${row}`, saved.opensAt, "opening");
    const closesAt = readDate(form, `closes-${row}`, saved.closesAt, "deadline");
    if (!opensAt && !closesAt) return [];
    return name ? { name, opensAt, closesAt } : refuseAsInvalid("Name the condition that you gave dates to.");
  });
}

/** Only what differs from the task, so that the log says what was changed and defaults stay defaults. */
export function readChanges(form: Form, task: TaskView): Changes {
  const percent = readNumber(form, "holdout");
  const typed: Changes = {
    title: form.text("title"),
    description: form.text("description").replaceAll("\r\n", "\n"),
    metric: form.text("metric"),
    registration: readChoice(form, "registration", REGISTRATIONS),
    opensAt: readDate(form, "opens", task.opensAt, "opening"),
    closesAt: readDate(form, "closes", task.closesAt, "deadline"),
    conditions: readConditions(form, task),
    quota: readNumber(form, "quota") ?? refuseAsInvalid("quota: Give a number."),
    dailyQuota: readNumber(form, "dailyQuota"),
    holdout: percent === null ? null : Number((percent / 100).toPrecision(12)),
    pseudonyms: form.text("pseudonyms") !== "",
    blind: form.text("blind") !== "",
  };
  const saved: Record<string, unknown> = { ...task, description: task.description.trim(), holdout: ownHoldout(task) };
  return Object.fromEntries(
    Object.entries(typed).filter(([rule, value]) => JSON.stringify(value) !== JSON.stringify(saved[rule])),
  );
}
