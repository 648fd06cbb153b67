// Goes through one case, whose files are in the current folder, and prints the peak of each stage in bytes.
import { writeSync } from "node:fs";
import { liveBytes, peakDuring, startSampling } from "./live-peak.ts";

await startSampling();
const ofNode = liveBytes();
// Loaded only now, so that its code counts.
const { stagesFor } = await import("./stages.ts");
for (const [name, work] of stagesFor(process.argv[2])) writeSync(1, `${name} ${peakDuring(work) - ofNode}\n`);
process.exit();
