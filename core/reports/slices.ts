/** A board by slice, as a table and as a headline. The types here name what they read of the API's `SlicedBoard`. */
import { count, quote } from "../base/wording.ts";
import { FEWEST_UNITS, type Label, type SliceFacts } from "../scoring/slices.ts";
import { metricLabel, systemLabel } from "./labels.ts";
import { formatFixed, formatInterval } from "./numbers.ts";
import { formatRankRange } from "./ranking.ts";
import { type CaptionedTable, type Column, FOR_READERS, intervalColumns } from "./table.ts";

export interface Placing {
  score: number | null;
  interval: readonly number[] | null;
  rank: number | null;
  rankRange: readonly number[] | null;
}

export interface SlicedEntry {
  submission: string;
  team: string;
  system: string;
  flagged: boolean;
  whole: Placing;
  slices: Placing[];
}

interface SlicedBoard {
  condition: string;
  version: number;
  signatures: Record<string, string>;
  systems: "all" | "primary";
  scope: "live" | "final";
  labels: Label[];
  by: string | null;
  metric: string;
  slices: SliceFacts[];
  entries: SlicedEntry[];
}

export const sliceName = ({ value }: SliceFacts): string => value ?? "(no label)";

export function sliceSize({ segments, occurrences }: SliceFacts, on: Label["on"] | undefined): string {
  return on === "occurrences" ? count(occurrences, "occurrence") : count(segments, "segment");
}

/** Gives the index of the slice with this name, if there is one. */
export function findSlice({ slices }: SlicedBoard, name: string): number | undefined {
  const index = slices.findIndex((slice) => sliceName(slice) === name);
  return index < 0 ? undefined : index;
}

export function noSuchSlice({ by, slices }: SlicedBoard, name: string): string {
  if (by === null) return "No label divides the test set, so it has no slices.";
  return `The label ${quote(by)} has no slice ${quote(name)}. Choose from ${slices.map(sliceName).map(quote).join(", ")}.`;
}

/** Wherever `slice` is taken, it is the index of a slice, and defaults to the whole test set. */
export const placingIn = (entry: SlicedEntry, slice?: number): Placing =>
  slice === undefined ? entry.whole : entry.slices[slice];

function inOrder({ entries }: SlicedBoard, slice?: number): SlicedEntry[] {
  const place = (entry: SlicedEntry): number => placingIn(entry, slice).rank ?? Number.MAX_SAFE_INTEGER;
  return entries.toSorted((a, b) => place(a) - place(b));
}

// The table

/** The id of the column in which readers see a slice. */
export const sliceColumnId = (slice?: number): string => `in-${slice ?? "all"}`;

function sliceColumns(board: SlicedBoard, slice: number | undefined, ranks: boolean): Column<SlicedEntry>[] {
  const { name, kind, higherIsBetter } = metricLabel(board.metric);
  const title = slice === undefined ? "All" : sliceName(board.slices[slice]);
  // A value may read like another column's id, so the label's name stands before it.
  const id = slice === undefined ? "all" : `${board.by}=${board.slices[slice].value ?? ""}`;
  const of = (entry: SlicedEntry): Placing => placingIn(entry, slice);
  return [
    {
      id: sliceColumnId(slice),
      title,
      terminalTitle: slice === undefined ? "all" : title,
      only: FOR_READERS,
      decimals: 2,
      group: { title: `${name} by ${board.by}`, kind },
      sorted: ranks ? (higherIsBetter ? "descending" : "ascending") : undefined,
      class: `score ${kind}`,
      cell(entry) {
        const { score, interval, rank } = of(entry);
        return {
          value: score,
          note: interval ? formatInterval(interval) : undefined,
          class: rank === 1 ? "strong" : undefined,
        };
      },
    },
    { id, cell: (entry) => of(entry).score },
    ...intervalColumns<SlicedEntry>(`${id}_`, (entry) => of(entry).interval, {
      decimals: 1,
      only: ranks ? ["terminal"] : [],
    }),
    { id: `${id}_rank`, title: "rank", only: ranks ? ["data"] : ["terminal", "data"], cell: (entry) => of(entry).rank },
    { id: `${id}_rank_best`, cell: (entry) => of(entry).rankRange?.[0] },
    { id: `${id}_rank_worst`, cell: (entry) => of(entry).rankRange?.[1] },
  ];
}

/** `source` names the task, the test set and the condition. The rows are in the order of `slice`. */
export function slicesTable(source: string, board: SlicedBoard, slice?: number): CaptionedTable<SlicedEntry> {
  const { by, metric, entries, slices } = board;
  const on = board.labels.find(({ name }) => name === by)?.on;
  const caption = [
    `${source} (version ${board.version}).`,
    `${metricLabel(metric).name} of ${board.systems === "primary" ? "the primary" : "all"} systems by ${by}:`,
    `${slices.map((each) => `${sliceName(each)} (${sliceSize(each, on)})`).join(", ")}.`,
    `Ranked on ${slice === undefined ? "the whole test set" : sliceName(slices[slice])}.`,
    board.scope === "live" && "Live scores, without the held-out segments.",
  ];
  return {
    id: "slices",
    forPaper: true,
    caption: caption.filter(Boolean).join(" "),
    signatures: { [metric]: board.signatures[metric] },
    rows: inOrder(board, slice),
    sectionOf: ({ flagged }) => (flagged ? { title: "Not ranked" } : undefined),
    empty: "No system is ranked yet.",
    columns: [
      { id: "rank", title: "Rank", terminalTitle: "rank", class: "rank", cell: (row) => placingIn(row, slice).rank },
      {
        id: "range",
        title: "range",
        only: ["terminal"],
        align: "right",
        cell: (row) => formatRankRange(placingIn(row, slice).rankRange),
      },
      {
        id: "label",
        title: "System",
        terminalTitle: "system",
        isRowHeader: true,
        class: "system",
        cell: (row) => systemLabel(row, entries),
      },
      ...[undefined, ...slices.keys()].flatMap((each) => sliceColumns(board, each, each === slice)),
      { id: "team", cell: ({ team }) => team },
      { id: "system", cell: ({ system }) => system },
      { id: "submission", cell: ({ submission }) => submission },
      { id: "flagged", cell: ({ flagged }) => flagged },
      { id: "metric", cell: () => metric },
      { id: "condition", cell: () => board.condition },
      { id: "scope", cell: () => board.scope },
    ],
  };
}

// The headline

const MOST_NAMED = 3;

const inWords = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);
const quoted = (slice: SliceFacts): string => `“${sliceName(slice)}”`;

function leadInSlice(board: SlicedBoard, slice: number): string | undefined {
  const [first, ...others] = inOrder(board, slice).filter(({ slices }) => slices[slice].rank !== null);
  if (others.length === 0) return undefined;
  const { score, rankRange } = first.slices[slice];
  const where = `In ${quoted(board.slices[slice])},`;
  const how = `on ${metricLabel(board.metric).name} with ${formatFixed(score ?? 0)}`;
  const tied = others.filter(({ slices }) => slices[slice].rank === 1).length;
  if (tied > 0) return `${where} ${count(tied + 1, "system")} share the lead ${how}.`;
  const lead = `${where} ${systemLabel(first, board.entries)} leads ${how}`;
  if (!rankRange) return `${lead}, but the slice is too small to test that.`;
  if (rankRange[1] === 1) return `${lead}, significantly ahead of every other system.`;
  return `${lead}, but is not significantly ahead of ${count(rankRange[1] - 1, "other system")}.`;
}

function leadAcrossSlices({ by, metric, slices, entries }: SlicedBoard): string | undefined {
  if (entries.filter(({ flagged }) => !flagged).length < 2) return undefined;
  const { name } = metricLabel(metric);
  const contested = [...slices.keys()].filter((slice) => entries.some((entry) => entry.slices[slice].rank !== null));
  const leaders = entries
    .map((entry) => ({
      system: systemLabel(entry, entries),
      led: contested.filter((slice) => entry.slices[slice].rank === 1),
    }))
    .filter(({ led }) => led.length > 0)
    .sort((a, b) => b.led.length - a.led.length);
  if (leaders.length === 0) return undefined;
  const everywhere = leaders.filter(({ led }) => led.length === contested.length).map(({ system }) => system);
  if (everywhere.length > 0) {
    const who = everywhere.length > MOST_NAMED ? count(everywhere.length, "system") : inWords(everywhere);
    return `By ${by}, ${who} ${everywhere.length > 1 ? "are" : "is"} first on ${name} in every slice.`;
  }
  const where = (led: number[]): string =>
    led.length > MOST_NAMED ? count(led.length, "slice") : inWords(led.map((slice) => quoted(slices[slice])));
  const named = leaders
    .slice(0, MOST_NAMED)
    .map(({ system, led }, index) => `${system}${index === 0 ? " is first" : ""} in ${where(led)}`);
  const rest = leaders.length > MOST_NAMED ? [`${count(leaders.length - MOST_NAMED, "other")} elsewhere`] : [];
  return `The lead on ${name} changes by ${by}: ${[...named, ...rest].join("; ")}.`;
}

function spread({ metric, slices, entries }: SlicedBoard): string | undefined {
  const ranked = entries.filter(({ flagged }) => !flagged);
  const means = slices.flatMap((facts, slice) => {
    const scores = ranked.flatMap((entry) => entry.slices[slice].score ?? []);
    return scores.length > 0 ? { facts, mean: scores.reduce((sum, score) => sum + score) / scores.length } : [];
  });
  if (means.length < 2) return undefined;
  means.sort((a, b) => a.mean - b.mean);
  const [low, high] = [means[0], means[means.length - 1]];
  const subject = ranked.length > 1 ? `Mean ${metricLabel(metric).name}` : metricLabel(metric).name;
  if (formatFixed(low.mean) === formatFixed(high.mean)) return `${subject} is ${formatFixed(low.mean)} in every slice.`;
  const [from, to] = [low, high].map(({ facts, mean }) => `${formatFixed(mean)} in ${quoted(facts)}`);
  return `${subject} runs from ${from} to ${to}.`;
}

/** A tiny slice, such as the one line of WMT24's canary, would take over the headline. */
function withoutSmallSlices(board: SlicedBoard): SlicedBoard {
  const isLarge = (_: unknown, slice: number): boolean => board.slices[slice].segments >= FEWEST_UNITS;
  const slices = board.slices.filter(isLarge);
  if (slices.length < 2) return board;
  return {
    ...board,
    slices,
    entries: board.entries.map((entry) => ({ ...entry, slices: entry.slices.filter(isLarge) })),
  };
}

/** Says who leads, in one slice or across them all, and how far the slices lie apart. */
export function slicesHeadline(board: SlicedBoard, slice?: number): string {
  const large = withoutSmallSlices(board);
  const lead = slice === undefined ? leadAcrossSlices(large) : leadInSlice(board, slice);
  const small = board.slices.length - large.slices.length;
  const aside = small > 0 && `That leaves aside ${count(small, "slice")} of under ${FEWEST_UNITS} segments.`;
  return [lead, spread(large), aside].filter(Boolean).join(" ");
}
