import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import axe from "axe-core";
import { expect } from "vitest";

/** Only these rules depend on the colours or the width, so the second look need not repeat the others. */
const VISUAL_RULES = [
  "color-contrast",
  "link-in-text-block",
  "scrollable-region-focusable",
  "link-name",
  "button-name",
];

/** A breach of a milder rule fails no test, so those rules are not run. Only axe's internals tell a rule's impact. */
const MILD_RULES = axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");

const MINIFIED = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const LOOKS = [
  {
    colorScheme: "light",
    width: 1150,
    rules: Object.fromEntries(MILD_RULES.map(({ id }) => [id, { enabled: false }])),
  },
  { colorScheme: "dark", width: 375, runOnly: VISUAL_RULES },
];

/**
 * Expects that axe-core finds nothing serious and that the page does not scroll sideways, both wide in light and on a
 * phone in dark. This takes most of a second, so call it once for each kind of page, in the state that shows the most.
 */
export async function expectAccessible(page) {
  const size = page.viewportSize();
  // The debugger's scripts are not subject to the page's Content-Security-Policy.
  await page.waitForLoadState();
  const session = await page.context().newCDPSession(page);
  await session.send("Runtime.evaluate", { expression: MINIFIED });
  await session.detach();
  for (const { colorScheme, width, ...choice } of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const faults = await page.evaluate(async (only) => {
      const { violations } = await window.axe.run({ ...only, preload: false, resultTypes: ["violations"] });
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      const tooWide = document.documentElement.scrollWidth > window.innerWidth;
      return [...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(tooWide ? ["scrolls sideways"] : [])];
    }, choice);
    expect(faults, `${page.url()} at ${width} px in ${colorScheme}`).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(size);
}
