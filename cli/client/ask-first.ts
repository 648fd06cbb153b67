import { createInterface } from "node:readline/promises";
import { Failure, note } from "../terminal/terminal.ts";
import { Refused } from "./send.ts";

export const isOnTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Gives whether the user says yes. Ctrl-C and Ctrl-D end the command. */
export async function ask(consequences: string, question: string): Promise<boolean> {
  note(consequences);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await terminal.question(`${question} [y/N] `).catch(() => undefined);
  terminal.close();
  if (reply === undefined) throw new Failure("Nothing was changed.");
  return /^y(es)?$/i.test(reply.trim());
}

/**
 * Makes a change. On a terminal, it first has the server say what that would make public, and asks.
 * `change` adds its argument to the request's body.
 */
export async function askFirst<Answer>(change: (asking: { confirmed?: [] }) => Promise<Answer>): Promise<Answer> {
  if (!isOnTerminal()) return change({});
  try {
    return await change({ confirmed: [] });
  } catch (error) {
    if (!(error instanceof Refused) || error.code !== "confirmation_needed") throw error;
    if (!(await ask(error.message, "Go ahead?"))) throw new Failure("Nothing was changed.");
    return change({});
  }
}
