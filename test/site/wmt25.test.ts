import { expect, it } from "vitest";
import { describeInBrowser, openPage } from "../browser.ts";
import { describeRealData, realPath } from "../real-data.ts";
import { runCli, startServer } from "../server.ts";

describeRealData("WMT25", () => {
  describeInBrowser("the English–German board", () => {
    it("shows laniqo near the top on terms and near the bottom on chrF++", { timeout: 600_000 }, async () => {
      const server = await startServer();
      const { code, stderr } = await runCli(["import", "wmt25", realPath("data/wmt25")], server.env);
      expect(code, stderr).toBe(0);

      const page = await openPage(server, "/tasks/wmt25/en-de");
      const rank = async () => Number(await page.getByRole("row", { name: "laniqo" }).locator(".place").innerText());
      expect(await page.locator(".lead").innerText()).toMatch(/^laniqo is (1st|2nd|3rd) on terms and 16th on chrF\+\+/);
      expect(await rank()).toBeLessThanOrEqual(3);

      await page.getByRole("link", { name: "chrF++" }).click();
      await page.waitForURL(/metric=chrfpp/);
      expect(await rank()).toBe(16);
      expect(await page.locator("svg:visible .slope").count()).toBe(18);
    });
  });
});
