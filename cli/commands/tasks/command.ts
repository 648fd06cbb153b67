import { type Command, Option } from "commander";
import type { Printing } from "../../client/answer.ts";
import { addCall, addGroup, type Call, parseNumber } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { CreateOptions, Unsettable, UpdateOptions } from "./tasks.ts";

const tasks = (): Promise<typeof import("./tasks.ts")> => import("./tasks.ts");

const UNSETTABLE: Unsettable[] = ["description", "metric", "opens-at", "closes-at", "daily-quota", "holdout"];

function addRules(command: Command): Command {
  return command
    .option("--description <text>", "what it is about")
    .option("--metric <id>", "ranks the boards (default: coterm_flexible)")
    .option("--registration <how>", "approval, open or invitation (default: approval)")
    .option("--opens-at <instant>", "when teams get the source, with its time zone")
    .option("--closes-at <instant>", "the deadline, with its time zone")
    .option("--quota <number>", "submissions per team, test set and condition (default: 10)", parseNumber)
    .option("--daily-quota <number>", "the same, in any 24 hours", parseNumber)
    .option("--holdout <share>", "left out of the live board (default: 0.3 with a deadline, else 0)", parseNumber)
    .option("--pseudonyms", "show teams and systems under pseudonyms until the close")
    .option("--blind", "show no scores until the close");
}

function checkUpdate(command: Command): void {
  const { json, condition, unset = [], ...given } = command.opts<UpdateOptions>();
  const set = command.options.filter((option) => option.attributeName() in given).map((option) => option.name());
  const changed = [...set, ...new Set(unset)];
  if (!changed.length) command.error("error: give at least one setting to change");
  if (new Set(changed).size < changed.length) command.error("error: a setting cannot be both set and unset");
  if (condition !== undefined && changed.some((name) => !["description", "opens-at", "closes-at"].includes(name))) {
    command.error(
      "error: a condition has only description, opens-at and closes-at; change the other settings without --condition",
    );
  }
}

export function addTask(program: Command): void {
  const group = addGroup(program, "task", "create a task, set its rules, follow it and publish it");
  const add = (name: string, call: Call): Command =>
    addCall(group, name, call).argument("<slug>", "the task's name in addresses", parseSlug);

  addCall(group, "list", { does: "list the tasks", who: "anyone", example: "" }).action(async (options: Printing) =>
    (await tasks()).listTasks(options),
  );

  add("show", { does: "show a task's rules and test sets", who: "anyone", example: "med27" }).action(
    async (slug: string, options: Printing) => (await tasks()).showTask(slug, options),
  );

  const create = add("create", {
    does: "create a task",
    who: "installation",
    more: "Its slug cannot be changed later.",
    example: 'med27 --title "Medical terms 2027" --closes-at "2027-07-01 AoE"',
  }).requiredOption("--title <text>", "its name on the site");
  addRules(create).action(async (slug: string, options: CreateOptions) => (await tasks()).createTask(slug, options));

  const update = add("update", {
    does: "change a task's rules, or a condition's description and dates",
    who: "organiser",
    more: "What you leave out stays as it is. On a terminal, it asks before it makes anything public.",
    example: [
      "med27 --quota 5 --no-blind --unset daily-quota",
      'med27 --condition noterm --closes-at "2027-06-15 AoE"',
      'med27 --condition proper --description "Systems get the hospital glossary."',
    ],
  }).option("--title <text>", "its name on the site");
  addRules(update)
    .option("--no-pseudonyms", "show the real names")
    .option("--no-blind", "show the scores")
    .option("--condition <name>", "change the description or the dates of this condition, in place of the task's")
    .addOption(new Option("--unset <settings...>", "put these back to their defaults").choices(UNSETTABLE))
    .hook("preAction", checkUpdate)
    .action(async (slug: string, options: UpdateOptions) => (await tasks()).updateTask(slug, options));

  add("log", { does: "show what the organisers did, newest first", who: "organiser", example: "med27" }).action(
    async (slug: string, options: Printing) => (await tasks()).showLog(slug, options),
  );

  add("progress", { does: "show how far scoring is, and what failed", who: "organiser", example: "med27 --wait" })
    .option("--wait", "first wait until nothing is left to score")
    .action(async (slug: string, options: Printing) => (await tasks()).showProgress(slug, options));

  add("rescore", {
    does: "re-score the closed test sets that have a newer version or newer metrics",
    who: "organiser",
    example: 'med27 --label "Two references corrected"',
  })
    .requiredOption("--label <text>", "the reason, which the boards show")
    .action(async (slug: string, options: Printing & { label: string }) => (await tasks()).rescore(slug, options));

  add("publish", {
    does: "freeze the official rankings at a permanent address",
    who: "organiser",
    more: "This cannot be undone, and the task can never be opened again.",
    example: "med27",
  })
    .option("--label <text>", "what changed; needed after the first publication")
    .action(async (slug: string, options: Printing) => (await tasks()).publish(slug, options));
}
