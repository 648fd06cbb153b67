import { expect, it } from "vitest";
import { expectAccessible } from "../accessibility.ts";
import { describeInBrowser, openPage } from "../browser.ts";
import { startServer } from "../server.ts";
import { createTask, OUTPUTS } from "./task.ts";
import { openAs } from "./team-browser.ts";

const ITEMS = 8;
const reach = (page, number) =>
  page.getByRole("heading", { name: number > ITEMS ? "All done" : `Item ${number} of ${ITEMS}` }).waitFor();

/** `keys` are for the references' own text, and for the output with the wrong terms. */
async function rate(page, keys, from, to = ITEMS) {
  for (let number = from; number <= to; number++) {
    await reach(page, number);
    const isPerfect = OUTPUTS.perfect.includes(await page.locator(".judged > div").textContent());
    await page.keyboard.type(keys[isPerfect ? 0 : 1]);
  }
}

describeInBrowser("a campaign", () => {
  it("is finished by three raters, one of them after closing the tab, and its results are right", async () => {
    const server = await startServer();
    const task = await createTask(server, "pumps");
    await Promise.all(["perfect", "fluent"].map((name) => task.submit(`zq${name}`, OUTPUTS[name])));
    await task.release();

    const desk = await openAs(server, server.adminToken, "/organise/pumps/campaigns");
    await desk.getByRole("link", { name: /, proper$/ }).click();
    for (const name of ["zqperfect", "zqfluent"]) await desk.getByLabel(name).check();
    await desk.getByLabel("Raters", { exact: true }).fill("R1\nR2\nR3");
    await expectAccessible(desk);
    await desk.getByRole("button", { name: "Start, and show the links" }).click();
    await desk.getByText("The campaign has started").waitFor();
    const links = await desk.locator("copy-command code").allTextContents();

    const first = await openPage(server, links[0]);
    const traffic = [];
    first.on("response", (response) => traffic.push(response.url() + response.request().headers().referer));
    await rate(first, ["111", "111"], 1, 1);
    await reach(first, 2);
    await expectAccessible(first);
    await first.keyboard.press("ArrowLeft");
    await rate(first, ["555", "312"], 1, 1);
    await first.keyboard.press("ArrowRight");
    await rate(first, ["555", "312"], 2);
    await reach(first, ITEMS + 1);
    expect(traffic.join()).not.toContain("tbr_");

    const second = await openPage(server, links[1], { viewport: { width: 375, height: 700 } });
    await rate(second, ["455", "211"], 1, 3);
    await reach(second, 4);
    await second.route("**/rating/items/4", (route) => route.abort());
    await rate(second, ["455", "211"], 4, 4);
    await second.getByRole("alert").getByText("Not saved.").waitFor();
    await second.close();
    const reopened = await second.context().newPage();
    await reopened.goto(links[1]);
    await rate(reopened, ["455", "211"], 5);
    await reach(reopened, ITEMS + 1);

    const third = await openPage(server, links[2]);
    await rate(third, ["555", "213"], 1);
    await reach(third, ITEMS + 1);

    await desk.getByRole("link", { name: "Go to the campaign" }).click();
    await desk.getByText("24 of 24 judgements are in.").waitFor();
    await expectAccessible(desk);

    await desk.getByRole("link", { name: "Results", exact: true }).click();
    await desk.waitForURL("**/results");
    const scoreOf = (system) => desk.getByLabel("Human scores").getByRole("row", { name: system }).innerText();
    // The means of the keys above. The first rater's corrected answer would pull one of them down.
    for (const [question, perfect, fluent] of [
      ["overall", "4.67", "2.33"],
      ["rigid", "5.00", "1.00"],
      ["flexible", "5.00", "2.00"],
    ]) {
      await desk.goto(new URL(`?question=${question}`, desk.url()).href);
      expect((await scoreOf("zqperfect")).match(/\d\.\d\d/g)).toEqual([perfect, perfect, perfect]);
      expect((await scoreOf("zqfluent")).match(/\d\.\d\d/g)).toEqual([fluent, fluent, fluent]);
    }
  });
});
