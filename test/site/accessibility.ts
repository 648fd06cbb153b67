import axe from "axe-core";
import { expect } from "vitest";

/** The rules whose verdict can change with the colours or the width. The markup is the same in both looks. */
const VISUAL_RULES = [
  "color-contrast",
  "link-in-text-block",
  "scrollable-region-focusable",
  "link-name",
  "button-name",
];

const LOOKS = [
  { colorScheme: "light", width: 1150 },
  { colorScheme: "dark", width: 375, runOnly: VISUAL_RULES },
];

/** axe-core finds nothing serious and the page does not scroll sideways: wide in light, and on a phone in dark. */
export async function expectAccessible(page) {
  const size = page.viewportSize();
  // The debugger's scripts are not subject to the page's Content-Security-Policy.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const { colorScheme, width, runOnly } of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const faults = await page.evaluate(async (only) => {
      const { violations } = await window.axe.run({ ...only, preload: false, resultTypes: ["violations"] });
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      const tooWide = document.documentElement.scrollWidth > window.innerWidth;
      return [...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(tooWide ? ["scrolls sideways"] : [])];
    }, runOnly && { runOnly });
    expect(faults, `${page.url()} at ${width} px in ${colorScheme}`).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(size);
}
