import { count } from "../wording/numbers.ts";
import { type Drawing, SIZES, type Size } from "./chart.ts";
import { fitLabel, labelWidth } from "./fit-label.ts";
import { type Placement, placeLabels, type Surroundings } from "./place-labels.ts";
import { BOLD, CENTRED, FLUSH_RIGHT, line, type Point, type Shape, text } from "./shapes.ts";

export interface Dot extends Point {
  name: string;
  unbeaten: boolean;
}

interface Label {
  dot: Dot;
  content: string;
  numbered: boolean;
  placement?: Placement;
}

const MAX_NAME_EMS = { wide: 16, narrow: 9 };
const KEY_COLUMNS = { wide: 4, narrow: 2 };
/** More could not be told apart, and would take long to place. */
const MAX_LABELS = 80;
const MAX_NAMES_AMONG_NUMBERS = 5;

const labelSize = (size: Size): number => SIZES[size].fontSize * 0.9;

/** Names the first `names` dots, and numbers the rest. */
function attempt(dots: Dot[], names: number, surroundings: Surroundings, size: Size): Label[] {
  const labels = dots.map((dot, index) => ({
    dot,
    numbered: index >= names,
    content: index < names ? fitLabel(dot.name, MAX_NAME_EMS[size]) : String(index - names + 1),
  }));
  const wanted = labels.map(({ dot, content }) => ({
    ...dot,
    width: labelWidth(content) * labelSize(size) + 3,
    height: labelSize(size) * 1.35,
  }));
  const placements = placeLabels(wanted, surroundings);
  return labels.map((label, index) => ({ ...label, placement: placements[index] }));
}

/** Names for all if they fit. Otherwise names for the unbeaten and numbers for the rest, or else only numbers. */
function chooseLabels(dots: Dot[], surroundings: Surroundings, size: Size): Label[] {
  const wanted = dots.toSorted((a, b) => Number(b.unbeaten) - Number(a.unbeaten)).slice(0, MAX_LABELS);
  const few = Math.min(MAX_NAMES_AMONG_NUMBERS, wanted.filter(({ unbeaten }) => unbeaten).length);
  for (const names of dots.length > MAX_LABELS ? [] : [wanted.length, few]) {
    const labels = attempt(wanted, names, surroundings, size);
    if (labels.every(({ placement }) => placement)) return labels;
  }
  return attempt(wanted, 0, surroundings, size);
}

function drawLabel({ dot, content, placement }: Label, size: Size): Shape[] {
  if (!placement) return [];
  const { box, leader } = placement;
  const look = { "font-size": labelSize(size), ...(dot.unbeaten && BOLD) };
  const y = (box.top + box.bottom) / 2;
  // Widths are overestimates, so the text keeps to the side of its box that faces the point.
  let label = text(content, (box.left + box.right) / 2, y, { ...look, ...CENTRED });
  if (box.left >= dot.x) label = text(content, box.left + 1.5, y, look);
  if (box.right <= dot.x) label = text(content, box.right - 1.5, y, { ...look, ...FLUSH_RIGHT });
  if (!leader) return [label];
  return [line(dot.x, dot.y, leader[1].x, leader[1].y, { stroke: "muted", "stroke-width": 0.7 }), label];
}

/** The labels, and from `top` down the key to any numbers among them. */
export function drawLabels(dots: Dot[], surroundings: Surroundings, top: number, size: Size): Drawing {
  const labels = chooseLabels(dots, surroundings, size).filter(({ placement }) => placement);
  const numbered = labels.filter((label) => label.numbered);
  const fontSize = labelSize(size);
  const columnWidth = SIZES[size].width / KEY_COLUMNS[size];
  const rows = Math.ceil(numbered.length / KEY_COLUMNS[size]);
  const rowY = (row: number): number => top + fontSize * 1.5 * (row + 1);
  const key = numbered.flatMap(({ dot, content }, index) => {
    const [x, y] = [Math.floor(index / rows) * columnWidth + fontSize * 1.5, rowY(index % rows)];
    const look = { "font-size": fontSize, ...(dot.unbeaten && BOLD) };
    return [
      text(content, x, y, { ...look, ...FLUSH_RIGHT, fill: "muted" }),
      text(fitLabel(dot.name, columnWidth / fontSize - 2.5), x + fontSize / 2, y, look),
    ];
  });
  const unlabelled = dots.length - labels.length;
  if (unlabelled > 0) {
    const note = `No room to label ${count(unlabelled, "other system")}.`;
    key.push(text(note, 0, rowY(rows), { "font-size": fontSize, fill: "muted" }));
  }
  return {
    height: key.length > 0 ? rowY(rows + Number(unlabelled > 0)) : top,
    shapes: [...labels.flatMap((label) => drawLabel(label, size)), ...key],
  };
}
