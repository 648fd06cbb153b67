/** Writes a chart as a file for a paper. The file has no style sheet, which many editors and converters would ignore. */
import { type LabelOf, type Provenance, signaturesOf } from "../../../../core/reports/labels.ts";
import { versionsOf } from "../../../../core/reports/ranking.ts";
import type { EditionView, Leaderboard, Overall, TaskView } from "../../../../worker/api-types.ts";
import type { Download } from "../downloads/download.ts";
import { type Attributes, BOLD, type Colour, type Picture, type Shape, SIZES, shape, text, toMarkup } from "./chart.ts";
import { wrapLabel } from "./fit-label.ts";

/** Where the test sets behind a mean differ in a metric's signature, each is named with its own. */
function joinSignatures(versions: EditionView[]): Record<string, string> {
  const joined = (id: string): string => {
    const isShared = versions.every(({ signatures }) => signatures[id] === versions[0].signatures[id]);
    return isShared
      ? versions[0].signatures[id]
      : versions.map(({ testSet, signatures }) => `${testSet}: ${signatures[id]}`).join("; ");
  };
  return Object.fromEntries(Object.keys(versions[0].signatures).map((id) => [id, joined(id)]));
}

/** The title is a test set's or a track's. Leave out `condition` where the page shows several. */
export function provenanceOf(
  task: TaskView,
  { title }: { title: string },
  board: Leaderboard | Overall,
  labelOf: LabelOf,
  condition?: string,
): Provenance {
  const versions = versionsOf(board);
  const named = versions.map(({ testSet, version }) => `${"testSets" in board ? `${testSet} ` : ""}version ${version}`);
  const parts = [
    task.title,
    `${title} (${named.join(", ")})`,
    condition && `condition ${condition}`,
    "testSets" in board && board.weighting === "directions" && "each language direction weighing the same",
    board.systems === "primary" && "primary systems",
    board.scope === "live" && "live scores without the held-out segments",
  ];
  return { source: parts.filter(Boolean).join(", "), signatures: joinSignatures(versions), labelOf };
}

/** These are the colours of the site's light theme. */
const COLOURS: Record<Colour, string> = {
  paper: "#ffffff",
  wash: "#f5f4f1",
  hairline: "#e4e2dd",
  line: "#8d8b86",
  muted: "#62615d",
  ink: "#1c1c1a",
  generic: "#1d5fa8",
  term: "#b0480c",
};
const MARGIN = 24;

function toSvgFile(picture: Picture, provenance: Provenance): string {
  const { width, fontSize } = SIZES.wide;
  const content: Shape[] = [];
  let y = MARGIN;
  const write = (paragraph: string, size: number, attributes: Attributes): void => {
    for (const line of wrapLabel(paragraph, width / size)) {
      content.push(text(line, MARGIN, y + size * 0.7, { "font-size": size, ...attributes }));
      y += size * 1.4;
    }
  };

  write(picture.title, 21, BOLD);
  write(provenance.source, fontSize, { fill: "muted" });
  const drawing = picture.draw("wide");
  content.push(shape("g", { transform: `translate(${MARGIN} ${Math.round(y + 16)})` }, ...drawing.shapes));
  y += drawing.height + 32;
  write(picture.key, 12, { fill: "muted" });
  y += 6;
  for (const [id, signature] of Object.entries(signaturesOf(provenance, picture.metrics))) {
    write(`${provenance.labelOf(id).name}: ${signature}`, 10, { fill: "muted" });
  }

  const frame = { width: width + 2 * MARGIN, height: Math.ceil(y + MARGIN) };
  const root = shape(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      ...frame,
      viewBox: `0 0 ${frame.width} ${frame.height}`,
      "font-family": "Helvetica, Arial, sans-serif",
      "font-size": fontSize,
      fill: "ink",
      role: "img",
    },
    shape("title", {}, picture.title),
    shape("desc", {}, picture.description),
    shape("rect", { ...frame, fill: "paper" }),
    ...content,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${toMarkup(root, (colour) => COLOURS[colour])}\n`;
}

export function pictureDownloads(provenance: Provenance, ...pictures: Picture[]): Download[] {
  return pictures.map((picture) => ({
    name: `${picture.id}.svg`,
    mediaType: "image/svg+xml",
    write: () => toSvgFile(picture, provenance),
  }));
}
