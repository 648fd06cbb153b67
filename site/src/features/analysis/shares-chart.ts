import { html } from "hono/html";
import { systemLabel } from "../../../../core/reports/labels.ts";
import type { TermView } from "../../../../worker/api-types.ts";
import { fitLabel } from "../../ui/charts/fit-label.ts";
import type { Download } from "../../ui/downloads/download.ts";
import { sharesIn, stackOf } from "./shares.ts";
import { describeBoard } from "./tables.ts";

/** The colours are fixed, since a downloaded file has no style sheet and goes on white paper. */
const COLOURS = {
  accepted: { bar: "#6dba80", label: "#1c1c1a" },
  avoided: { bar: "#b9dfe3", label: "#1c1c1a" },
  forbidden: { bar: "#e08a1e", label: "#1c1c1a" },
  wrong: { bar: "#b3123c", label: "#fff" },
  omitted: { bar: "#3d3c39", label: "#fff" },
  unknown: { bar: "#cfcdc7", label: "#1c1c1a" },
};
const [WIDTH, LEFT, TOP, ROW, FONT] = [700, 190, 62, 22, 12];
const PER_PERCENT = 5;
const NARROWEST_LABELLED = 7;

/** Replaces the characters that XML has no way to write. */
const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");

async function draw(term: TermView): Promise<string> {
  const title = printable(`How each system rendered “${fitLabel(term.source, 28)}”`);
  const height = TOP + ROW * term.systems.length + 30;
  const legend = sharesIn(term.counts).map(({ id, title: name }, index, all) => {
    const x = LEFT + Math.min(100, 500 / all.length) * index;
    return html`<rect x="${x}" y="38" width="10" height="10" fill="${COLOURS[id].bar}"/><text x="${x + 15}" y="47">${name}</text>`;
  });
  const rows = term.systems.map((system, index) => {
    const name = printable(fitLabel(systemLabel(system, term.systems), (LEFT - 18) / FONT));
    const bars = stackOf(system.counts).map(({ id, start, width }) => {
      const [x, length] = [LEFT + PER_PERCENT * start, PER_PERCENT * width];
      const label = width >= NARROWEST_LABELLED ? `${width.toFixed(0)}%` : "";
      return html`<rect x="${x}" width="${length}" height="${ROW - 4}" fill="${COLOURS[id].bar}" stroke="#fff"/><text x="${x + length / 2}" y="13" text-anchor="middle" fill="${COLOURS[id].label}">${label}</text>`;
    });
    return html`<g transform="translate(0 ${TOP + ROW * index})"><text x="${LEFT - 8}" y="13" text-anchor="end">${name}</text>${bars}</g>\n`;
  });
  const source = printable(`Shares of the term’s occurrences: ${describeBoard(term)}.`);
  return String(
    await html`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="${FONT}" fill="#1c1c1a">
<title>${title}</title><desc>${term.signatures.term_accuracy}</desc>
<rect width="${WIDTH}" height="${height}" fill="#fff"/>
<text x="10" y="22" font-size="15" font-weight="bold">${title}</text>
${legend}
${rows}<text x="10" y="${height - 10}" font-size="11" fill="#62615d">${source}</text>
</svg>\n`,
  );
}

/** Offers the bars of the table by system as an SVG file. */
export function sharesChart(term: TermView): Download {
  return { name: "systems.svg", mediaType: "image/svg+xml", write: () => draw(term) };
}
