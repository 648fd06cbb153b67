// The views that read a whole board, on boards of invented text. See docs/performance.md.
import { parseResponse } from "hono/client";
import type { Connection } from "../cli/client/connection.ts";
import { note } from "../cli/terminal/terminal.ts";
import { type Figure, percentile } from "./figure.ts";
import { type InventedBoard, inventBoards, SET } from "./invented-boards.ts";
import { withFolder, withServer } from "./server.ts";

const BOARDS = {
  /** Reading this one first has the Worker compile its code and load its dictionary. */
  warmUp: { task: "warm-up", segments: 100, systems: 20 },
  crowd: { task: "crowd", segments: 100, systems: 200 },
  usual: { task: "usual", segments: 500, systems: 20 },
  padded: { task: "padded", segments: 500, systems: 20, paddedBytes: 10_000_000 },
  tenfold: { task: "tenfold", segments: 5000, systems: 20 },
  largest: { task: "largest", segments: 30_000, systems: 500 },
} satisfies Record<string, InventedBoard>;

const REPEATS = 3;

async function msFor(call: () => Promise<unknown>, times = 1): Promise<number> {
  const taken: number[] = [];
  while (taken.length < times) {
    const start = performance.now();
    await call();
    taken.push(performance.now() - start);
  }
  return percentile(taken, 50);
}

const inSet = ({ api }: Connection) => api.tasks[":task"].testsets[":set"];
const paramOf = ({ task }: InventedBoard): { task: string; set: string } => ({ task, set: SET });

function compared(name: string, usual: number, larger: [name: string, ms: number], atMost: number): Figure[] {
  return [
    { name, value: usual, unit: "ms" },
    { name: `The same with ${larger[0]}`, value: larger[1] / usual, unit: "×", atMost },
  ];
}

async function measureDisagreement({ origin }: Connection): Promise<Figure[]> {
  const url = `${origin}/tasks/${BOARDS.crowd.task}/${SET}/disagreement`;
  const page = await fetch(url);
  if (!page.ok) throw new Error(`The page on disagreement answered ${page.status}.`);
  const { byteLength } = await page.arrayBuffer();
  const repeat = await fetch(url, { headers: { "If-None-Match": page.headers.get("ETag") ?? "" } });
  return [
    { name: "Disagreement page at 200 systems, in KB", value: Math.ceil(byteLength / 1000), atMost: 150 },
    { name: "Repeat visits to it without a 304", value: Number(repeat.status !== 304), atMost: 0 },
  ];
}

async function measureVariants(organiser: Connection): Promise<Figure[]> {
  const list = (board: InventedBoard, times?: number): Promise<number> =>
    msFor(() => parseResponse(inSet(organiser).variants.$get({ param: paramOf(board), query: {} })), times);
  await list(BOARDS.warmUp);
  const long = "two 10 MB outputs";
  return [
    ...compared("First list of variants", await list(BOARDS.usual), [long, await list(BOARDS.padded)], 3),
    ...compared("Later list", await list(BOARDS.usual, REPEATS), [long, await list(BOARDS.padded, REPEATS)], 3),
  ];
}

/** Previews a variant of the most frequent term. */
async function measurePreview(organiser: Connection): Promise<Figure[]> {
  async function preview(board: InventedBoard): Promise<number> {
    const param = paramOf(board);
    const { terms } = await parseResponse(inSet(organiser).terms.$get({ param, query: { order: "occurrences" } }));
    const json = { version: 1, variants: [{ term: terms[0].id, form: terms[0].mainWrong?.text ?? "other" }] };
    return msFor(() => parseResponse(inSet(organiser).variants.preview.$post({ param, json })), REPEATS);
  }
  await preview(BOARDS.warmUp);
  return compared(
    "Preview",
    await preview(BOARDS.usual),
    ["ten times the occurrences", await preview(BOARDS.tenfold)],
    12,
  );
}

async function measureTerms(organiser: Connection): Promise<Figure[]> {
  const ms = await msFor(() =>
    parseResponse(inSet(organiser).terms.$get({ param: paramOf(BOARDS.largest), query: {} })),
  );
  return [{ name: "First terms table at 500 systems and 30,000 segments", value: ms / 1000, unit: "s", atMost: 3 }];
}

export function run(): Promise<Figure[]> {
  return withFolder(async (data) => {
    note("Scoring two outputs for each board, and copying their results …");
    await inventBoards(data, Object.values(BOARDS));
    note("Measuring …");
    return withServer(
      async (organiser) => [
        ...(await measureDisagreement(organiser)),
        ...(await measureVariants(organiser)),
        ...(await measurePreview(organiser)),
        ...(await measureTerms(organiser)),
      ],
      { data },
    );
  });
}
