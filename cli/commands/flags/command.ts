import type { Command } from "commander";
import type { InTask } from "../../client/answer.ts";
import { addCall, addCallInTask, parseNumber } from "../../client/declare.ts";
import type { EvidenceOptions } from "./flags.ts";

const flags = (): Promise<typeof import("./flags.ts")> => import("./flags.ts");

export function addFlags(program: Command): void {
  addCallInTask(program, "flags", {
    does: "list the flagged outputs, the outputs that are alike, and each board's leaders",
    who: "organiser",
    more: "`submission evidence` shows why one is flagged or not, and `submission clear` or `submission hide` rules on it.",
    example: "--task med27",
  }).action(async (options: InTask) => (await flags()).showFlags(options));
}

export function addEvidence(submission: Command): void {
  addCall(submission, "evidence", {
    does: "show why a submission is flagged or not, and its most doubtful matches",
    who: "organiser",
    example: "5f2c9a41d07be3861c4e",
  })
    .argument("<id>", "from `termboard flags`")
    .option("--limit <number>", "how many doubtful matches to show, up to 50; 5 by default", parseNumber)
    .action(async (id: string, options: EvidenceOptions) => (await flags()).showEvidence(id, options));
}
