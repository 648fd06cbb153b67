import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe } from "vitest";
import { skipSuite } from "../../skip.ts";

const UNPACKED = join(import.meta.dirname, "../../../.tex");
const NEEDED = ["booktabs.sty", "caption.sty", "ptmr8t.tfm"];

function findPdflatex() {
  if (existsSync(join(UNPACKED, "pdflatex.fmt"))) return join(UNPACKED, "bin/pdflatex");
  return spawnSync("kpsewhich", NEEDED).status === 0 ? "pdflatex" : undefined;
}

const PDFLATEX = findPdflatex();

/** These are the page, the type and the captions of ACL's style. A character that its font lacks is an error. */
const PREAMBLE = String.raw`\documentclass[11pt,twocolumn]{article}
\usepackage[a4paper,margin=25mm,columnsep=6mm,heightrounded]{geometry}
\usepackage{times,booktabs,caption}
\usepackage[T1]{fontenc}
\DeclareCaptionFont{paper}{\fontsize{10}{12}\selectfont}
\captionsetup{font=paper}
\tracinglostchars=3`;

/** Declares a suite that needs TeX. Without one it fails in CI, and is skipped with a notice elsewhere. */
export function describeWithTex(name, body) {
  if (PDFLATEX) return describe(name, body);
  if (process.env.CI) throw new Error("CI must compile the LaTeX tables, but there is no pdflatex.");
  return skipSuite(name, "there is no TeX with booktabs, caption and Times");
}

/** Compiles these files, by name, into `paper.pdf` in one run. Gives each error and each box that sticks out. */
export function faultsOf(files, folder) {
  const body = Object.entries(files).map(([name, latex]) => `\\typeout{TABLE ${name}}\n${latex}\\clearpage`);
  writeFileSync(join(folder, "paper.tex"), [PREAMBLE, "\\begin{document}", ...body, "\\end{document}"].join("\n"));
  const { status } = spawnSync(PDFLATEX, ["-interaction=batchmode", "-no-shell-escape", "paper.tex"], { cwd: folder });
  const [preamble, ...tables] = readFileSync(join(folder, "paper.log"), "utf8").split(/^TABLE /m);
  const faults = [`preamble\n${preamble}`, ...tables].flatMap((log) =>
    (log.match(/^!.*|^Overfull.*|Float too large.*|Font shape .* undefined|^Missing character.*/gm) ?? []).map(
      (fault) => `${log.split("\n")[0]}: ${fault}`,
    ),
  );
  return status === 0 ? faults : [...faults, `pdflatex exited with ${status}`];
}
