import type { Chart } from "../../../ui/charts/chart.ts";
import { drawGains, gainDecimals } from "../../../ui/charts/gain-drawing.ts";
import { BREAK_KEY } from "../../../ui/charts/grid.ts";
import { type Provenance, signaturesOf } from "../../../ui/charts/provenance.ts";
import type { DataTable } from "../../../ui/downloads/data-table.ts";
import type { Contrast } from "./contrasts.ts";
import { describeSignificance } from "./finding.ts";

/** A condition's name is the organiser's text, and this has to serve as a file's. */
const idOf = ({ from }: Contrast): string =>
  `from-${from.replace(/[^a-z\d-]/gi, (character) => `_${character.charCodeAt(0).toString(16)}_`)}`;

export function gainChart(contrast: Contrast): Chart {
  const { from, to, metrics, rows } = contrast;
  const key = [
    "A line joins a system’s two scores, and better is to the right.",
    "A star marks a significant difference (paired bootstrap, p < 0.05).",
    rows.some(({ moves }) => moves.some(({ gain }) => gain === undefined)) &&
      "A dash marks a system that lacks one of the two scores.",
    rows.some(({ featured }) => featured) &&
      `A highlighted system leads the others under ${from} by more than half of the median gain.`,
    BREAK_KEY,
  ];
  return {
    id: idOf(contrast),
    title: `Each system’s gain from ${from} to ${to}`,
    description: describeSignificance(contrast),
    key: key.filter(Boolean).join(" "),
    metrics: metrics.map(({ id }) => id),
    draw: (size) => drawGains(contrast, size),
  };
}

export function gainTable(contrast: Contrast, provenance: Provenance): DataTable {
  const { from, to, metrics, rows } = contrast;
  // While a test set is hidden, p-values come rounded up to two decimals.
  const isRounded = rows.every(({ moves }) => moves.every(({ p }) => !p || p === Number(p.toFixed(2))));
  return {
    id: idOf(contrast),
    caption: `Each system’s gain from ${from} to ${to}, with its p-value by paired bootstrap${isRounded ? ", rounded up" : ""}. ${provenance.source}.`,
    columns: [
      { id: "system", title: "System" },
      ...["team", "from", "to", "from_submission", "to_submission"].map((id) => ({ id })),
      ...metrics.flatMap(({ id, name }, index) => [
        { id: `${id}_from`, title: `${name}, ${from}`, decimals: gainDecimals(contrast, index) },
        { id: `${id}_to`, title: to, decimals: gainDecimals(contrast, index) },
        { id: `${id}_gain`, title: "Gain", decimals: gainDecimals(contrast, index) },
        { id: `${id}_p`, title: "p", decimals: isRounded ? 2 : 3 },
        { id: `${id}_significant` },
      ]),
    ],
    rows: rows.map((row) => ({
      system: row.name,
      team: row.team,
      from,
      to,
      from_submission: row.before ?? null,
      to_submission: row.after ?? null,
      ...Object.fromEntries(
        row.moves.flatMap(({ before, after, gain, p, significant }, index) =>
          Object.entries({
            from: before,
            to: after,
            gain,
            p,
            significant: gain === undefined ? null : significant,
          }).map(([field, value]) => [`${metrics[index].id}_${field}`, value ?? null]),
        ),
      ),
    })),
    signatures: signaturesOf(
      provenance,
      metrics.map(({ id }) => id),
    ),
  };
}
