import { type Command, InvalidArgumentError } from "commander";
import { examples, ORGANISER_HELP } from "../help.ts";
import { parseSlug } from "../slug.ts";
import type { TaskOptions } from "./tasks.ts";

function parseNumber(text: string): number {
  if (!/^\d*\.?\d+$/.test(text.trim())) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}

export function addTask(program: Command): void {
  const example = examples('termboard task create med27 --title "Medical terms 2027" --closes-at "2027-07-01 AoE"');
  program
    .command("task")
    .description("create a task")
    .addHelpText("after", example)
    .command("create")
    .summary("create a task")
    .description(`Creates a task. ${ORGANISER_HELP}`)
    .argument("<slug>", "its name in addresses, which cannot be changed later", parseSlug)
    .requiredOption("--title <text>", "its name on the site")
    .option("--description <text>", "what it is about")
    .option("--metric <id>", "ranks the boards (default: coterm_flexible)")
    .option("--registration <how>", "approval, open or invitation (default: approval)")
    .option("--opens-at <instant>", "when teams get the source, with its time zone")
    .option("--closes-at <instant>", "the deadline, with its time zone")
    .option("--quota <number>", "submissions per team, test set and condition (default: 10)", parseNumber)
    .option("--daily-quota <number>", "the same, in any 24 hours", parseNumber)
    .option("--holdout <share>", "left out of the live board (default: 0.3 with a deadline, else 0)", parseNumber)
    .option("--pseudonyms", "show teams and systems under pseudonyms until the close")
    .option("--blind", "show no scores until the close")
    .option("--json", "print JSON")
    .addHelpText("after", example)
    .action(async (slug: string, options: TaskOptions) => (await import("./tasks.ts")).createTask(slug, options));
}
