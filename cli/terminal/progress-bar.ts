import { Presets, SingleBar } from "cli-progress";

/** Shows a bar on stderr while the work runs. In a log it is a line every few seconds. */
export async function withProgressBar<Result>(
  label: string,
  total: number,
  work: (bar: SingleBar) => Promise<Result>,
): Promise<Result> {
  const bar = new SingleBar(
    // Line wrapping stays on, since Ctrl-C would leave the terminal without it.
    { format: `${label} {bar} {value}/{total}`, noTTYOutput: true, notTTYSchedule: 5_000, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, 0);
  try {
    return await work(bar);
  } finally {
    bar.stop();
  }
}
