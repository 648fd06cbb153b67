import { createInterface } from "node:readline/promises";
import { Failure } from "../failure.ts";
import { note } from "../terminal.ts";
import { Refused } from "./send.ts";

const isOnTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

async function requireYes(consequences: string): Promise<void> {
  note(consequences);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject the question, and mean no.
  const reply = await terminal.question("Go ahead? [y/N] ").catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(reply.trim())) throw new Failure("Nothing was changed.");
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
    await requireYes(error.message);
    return change({});
  }
}
