// Termboard's side of a job (see job.ts), in a process of its own so that no code is compiled yet.
import { readFileSync } from "node:fs";
import { runJob } from "./job.ts";

console.log(JSON.stringify(runJob(JSON.parse(readFileSync(0, "utf8")))));
