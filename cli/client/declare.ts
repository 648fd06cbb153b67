/** Declares a command that calls a server, so that all of them have the same options and the same kind of help. */
import { type Command, InvalidArgumentError } from "commander";
import { examples, parseSlug, SERVER_HELP } from "../terminal/options.ts";

const AUDIENCES = {
  anyone: "For anyone, with or without a token.",
  team: "For a team, or an organiser.",
  organiser: "For an organiser.",
  installation: "For the installation's organiser.",
};

export interface Call {
  /** The summary, such as "approve a team". */
  does: string;
  who: keyof typeof AUDIENCES;
  /** What else its help should say, in sentences. */
  more?: string;
  /** The arguments of each example, which follow the command's name. */
  example: string | string[];
}

const examplesOf = new WeakMap<Command, string[]>();

function pathOf(command: Command): string {
  return command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();
}

export function addCall(parent: Command, name: string, { does, who, more, example }: Call): Command {
  const command = parent.command(name);
  const lines = [example].flat().map((rest) => `${pathOf(command)} ${rest}`.trimEnd());
  examplesOf.set(command, lines);
  const purpose = `${does[0].toUpperCase()}${does.slice(1)}.`;
  return command
    .summary(does)
    .description([purpose, more ?? [], AUDIENCES[who], SERVER_HELP].flat().join(" "))
    .option("--json", "print JSON")
    .addHelpText("after", examples(...lines));
}

export function addCallInTask(parent: Command, name: string, call: Call): Command {
  return addCall(parent, name, call).requiredOption("--task <slug>", "the task", parseSlug);
}

/** Adds a command that only has subcommands. Its help ends with the first example of each. */
export function addGroup(parent: Command, name: string, does: string): Command {
  const group = parent.command(name).description(does);
  return group.addHelpText("after", () =>
    examples(...group.commands.flatMap((call) => examplesOf.get(call)?.[0] ?? [])),
  );
}

export function parseNumber(text: string): number {
  if (!/^\d*\.?\d+$/.test(text.trim())) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}
