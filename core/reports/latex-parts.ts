/**
 * Fits a table to the pages of ACL's style: A4 with margins of 2.5 cm, in two columns, set in Times. Long text is wrapped.
 * A table that is still too wide at 8 points is split between its groups of columns, and one that is too long between its
 * rows. All lengths here are in points.
 */

import { widthOf, wrap } from "./latex-text.ts";
import { type CaptionedTable, cellText, layOut } from "./table.ts";

/** These are a little under the true lengths, to allow for kerning. */
const PAGE = { column: 215, width: 448, height: 690 };

export interface Style {
  /** Whether the table spans both of the page's columns. */
  isWide: boolean;
  fontSize: number;
  lineHeight: number;
  /** The space on each side of a column. */
  padding: number;
  /** A cell's text is wrapped at this width. */
  widestCell: number;
}

/** A table gets the first of these in which it is narrow enough, or else is split in the last. */
const STYLES: Style[] = [
  { isWide: false, fontSize: 9, lineHeight: 11, padding: 4, widestCell: 150 },
  { isWide: true, fontSize: 9, lineHeight: 11, padding: 5, widestCell: 170 },
  { isWide: true, fontSize: 8, lineHeight: 10, padding: 3, widestCell: 110 },
];

export const SIGNATURE_FONT = { fontSize: 7, lineHeight: 8.5 };
const CAPTION_FONT = { fontSize: 10, lineHeight: 12 };
/** A rule takes this much height, with the space around it. */
const RULE = 6;
/** A title is wrapped at the width of what stands under it, or at this if that is more. */
const NARROWEST_TITLE = 46;

/** A text that has been broken into lines. */
export type Lines = string[];

interface SetColumn {
  align: "left" | "right";
  /** The titles of its groups, from the top down. */
  groups: (string | undefined)[];
  title: Lines;
  cells: { lines: Lines; isBold: boolean }[];
  /** This includes the padding. */
  width: number;
}

/** A group's title, over neighbouring columns. */
export interface Span {
  title?: Lines;
  columns: number;
}

interface Row {
  /** Rows of one section share this object. */
  section: { title?: Lines };
  cells: SetColumn["cells"];
}

/** As much of a table as one float holds. */
export interface Part {
  groupRows: Span[][];
  columns: Pick<SetColumn, "align" | "title">[];
  rows: Row[];
  signatures: Lines[];
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const most = (numbers: number[]): number => numbers.reduce((a, b) => Math.max(a, b), 0);
const widest = (lines: Lines, { fontSize }: Style): number => fontSize * most(lines.map(widthOf));
const totalWidth = (columns: SetColumn[]): number => sum(columns.map(({ width }) => width));
const lineWidth = ({ isWide }: Style): number => (isWide ? PAGE.width : PAGE.column);

function wrapTitle(title: string, over: number, { fontSize }: Style): Lines {
  // A word as long as "Significantly" is kept whole.
  const longestWord = Math.min(8, most(title.split(" ").map(widthOf)));
  return wrap(title, Math.max(longestWord, Math.max(over, NARROWEST_TITLE) / fontSize));
}

/** The leading columns name a row, so each part has them. */
function setColumns(table: CaptionedTable, style: Style): { leading: SetColumn[]; rest: SetColumn[] } {
  const { columns, sections } = layOut(table, "latex");
  const rows = sections.flatMap(({ items }) => items);
  const set = columns.map(({ title = "", align, outerGroup, group }, index): SetColumn => {
    const cells = rows.map(({ cells: { [index]: cell } }) => {
      const isNumber = typeof cell.value === "number";
      const text = isNumber ? cellText(cell).replace(/^-/, "−") : cellText(cell);
      const isBold = isNumber && /\bstrong\b/.test(cell.class ?? "");
      return { lines: wrap(text, style.widestCell / style.fontSize), isBold };
    });
    const widestCell = most(cells.map(({ lines }) => widest(lines, style)));
    const lines = wrapTitle(title, widestCell, style);
    const width = Math.max(widestCell, widest(lines, style)) + 2 * style.padding;
    return { align, groups: [outerGroup?.title, group?.title], title: lines, cells, width };
  });
  const count =
    Math.max(
      0,
      columns.findIndex(({ isRowHeader }) => isRowHeader),
    ) + 1;
  return { leading: set.slice(0, count), rest: set.slice(count) };
}

/** Gives the runs of neighbours that have the same groups down to this depth. */
function runsAt(depth: number, columns: SetColumn[]): SetColumn[][] {
  const runs: SetColumn[][] = [];
  for (const column of columns) {
    const last = runs.at(-1);
    if (last?.[0].groups.every((title, i) => i > depth || title === column.groups[i])) last.push(column);
    else runs.push([column]);
  }
  return runs;
}

/** Sets the groups' titles over these columns. A title that is wider than its columns widens the table. */
function setGroups(columns: SetColumn[], style: Style): { groupRows: Span[][]; width: number } {
  const depths = [0, 1].filter((depth) => columns.some(({ groups }) => groups[depth] !== undefined));
  const groupRows = depths.map((depth) =>
    runsAt(depth, columns).map((run) => {
      const [text, room] = [run[0].groups[depth], totalWidth(run) - 2 * style.padding];
      const title = text === undefined ? undefined : wrapTitle(text, room, style);
      return { title, columns: run.length, excess: Math.max(0, widest(title ?? [], style) - room) };
    }),
  );
  return { groupRows, width: totalWidth(columns) + sum(groupRows.flat().map(({ excess }) => excess)) };
}

/** Puts the items in order into as few lists as `fit`. A list has at least one. */
function pack<Item>(items: Item[], fit: (list: Item[]) => boolean): Item[][] {
  const lists: Item[][] = [[]];
  for (const item of items) {
    const last = lists[lists.length - 1];
    if (last.length === 0 || fit([...last, item])) last.push(item);
    else lists.push([item]);
  }
  return lists;
}

/** A group is split only if it does not fit a part of its own. */
function splitColumns(table: CaptionedTable, style: Style): SetColumn[][] {
  const { leading, rest } = setColumns(table, style);
  const fit = (columns: SetColumn[]): boolean => setGroups([...leading, ...columns], style).width <= lineWidth(style);
  const piecesOf = (columns: SetColumn[], depth: number): SetColumn[][] => {
    if (fit(columns)) return [columns];
    if (depth === 2) return columns.map((column) => [column]);
    return runsAt(depth, columns).flatMap((run) => piecesOf(run, depth + 1));
  };
  return pack(piecesOf(rest, 0), (pieces) => fit(pieces.flat())).map((pieces) => [...leading, ...pieces.flat()]);
}

function captionHeight({ caption }: CaptionedTable, style: Style): number {
  const lines = wrap(`Table 100: ${caption} Part 10 of 10.`, lineWidth(style) / CAPTION_FONT.fontSize);
  // One line is the space above it, and one allows for TeX breaking it elsewhere.
  return (lines.length + 2) * CAPTION_FONT.lineHeight;
}

/** A signature that several metrics or test sets share is given once. */
function setSignatures({ signatures = {} }: CaptionedTable, style: Style): Lines[] {
  const ids = Object.keys(signatures).filter((id) => signatures[id]);
  return Array.from(
    Map.groupBy(ids, (id) => signatures[id]),
    ([signature, sharing]) => wrap(`${sharing.join(", ")}: ${signature}`, lineWidth(style) / SIGNATURE_FONT.fontSize),
  );
}

/** Splits these columns, and the signatures under them, into parts of about equal height. */
function splitRows(table: CaptionedTable, columns: SetColumn[], signatures: Lines[], style: Style): Part[] {
  const { groupRows, width } = setGroups(columns, style);
  const heightOf = (texts: (Lines | undefined)[]): number =>
    style.lineHeight * most(texts.map((lines) => lines?.length ?? 0));
  const titleWidth = (Math.max(width, PAGE.column) - 2 * style.padding) / style.fontSize;
  const rows = layOut(table, "latex")
    .sections.flatMap(({ heading, items }) => {
      const section = { title: heading?.title ? wrap(heading.title, titleWidth) : undefined };
      return items.map(() => section);
    })
    .map((section, index): Row => ({ section, cells: columns.map(({ cells }) => cells[index]) }));
  const blocks: { row?: Row; signature?: Lines; height: number }[] = [
    ...rows.map((row) => ({ row, height: heightOf(row.cells.map(({ lines }) => lines)) })),
    ...signatures.map((signature) => ({ signature, height: signature.length * SIGNATURE_FONT.lineHeight })),
  ];
  const heightOfBlocks = (list: typeof blocks): number => {
    const sections = new Set(list.flatMap(({ row }) => row?.section ?? []));
    return sum([...list.map(({ height }) => height), ...Array.from(sections, ({ title }) => RULE + heightOf([title]))]);
  };
  const head = sum([...groupRows, columns].map((cells) => RULE + heightOf(cells.map(({ title }) => title))));
  const room = PAGE.height - head - 2 * RULE - captionHeight(table, style);
  const packIn = (height: number): (typeof blocks)[] => pack(blocks, (list) => heightOfBlocks(list) <= height);
  const full = packIn(room);
  const evenHeight = sum(full.map(heightOfBlocks)) / full.length + most(blocks.map(({ height }) => height));
  const even = packIn(Math.min(room, evenHeight));
  return (even.length === full.length ? even : full).map((list) => ({
    groupRows,
    columns,
    rows: list.flatMap(({ row }) => row ?? []),
    signatures: list.flatMap(({ signature }) => (signature ? [signature] : [])),
  }));
}

function fitsWhole(table: CaptionedTable, style: Style): boolean {
  const { leading, rest } = setColumns(table, style);
  const { width } = setGroups([...leading, ...rest], style);
  return width <= lineWidth(style) && captionHeight(table, style) <= PAGE.height / 4;
}

/** The signatures follow the last rows. */
export function splitIntoParts(table: CaptionedTable): { style: Style; parts: Part[] } {
  const style = STYLES.find((each) => fitsWhole(table, each)) ?? STYLES[STYLES.length - 1];
  const parts = splitColumns(table, style).flatMap((columns, index, all) =>
    splitRows(table, columns, index === all.length - 1 ? setSignatures(table, style) : [], style),
  );
  return { style, parts };
}
