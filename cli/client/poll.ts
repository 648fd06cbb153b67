import { setTimeout as sleep } from "node:timers/promises";
import { note } from "../terminal/terminal.ts";
import { Outage } from "./send.ts";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2_000;
const LONGEST_OUTAGE_MS = 120_000;

/** Asks until the answer is final, less and less often, and rides out a restart of the server. */
export async function poll<Answer>(ask: () => Promise<Answer>, isFinal: (answer: Answer) => boolean): Promise<Answer> {
  let awaySince: number | undefined;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(1.3 * pause, LONGEST_PAUSE_MS)) {
    try {
      const answer = await ask();
      if (isFinal(answer)) return answer;
      awaySince = undefined;
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      if (awaySince === undefined) note("The server is not answering. What was sent is stored; still waiting …");
      awaySince ??= Date.now();
      if (Date.now() - awaySince > LONGEST_OUTAGE_MS) throw error;
    }
    await sleep(pause);
  }
}
