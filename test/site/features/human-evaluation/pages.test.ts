import { beforeAll, expect, it } from "vitest";
import { runCli, sharedServer } from "../../../server.ts";
import { expectAccessible } from "../../accessibility.ts";
import { describeInBrowser, openAs, openPage } from "../../browser.ts";
import { createTask, OUTPUTS } from "../../task.ts";

const ITEMS = 8;
const PHONE = { viewport: { width: 375, height: 700 } };
const ready = (page) => page.locator('#item[aria-busy="false"]').waitFor({ state: "attached" });

async function reach(page, number, items = ITEMS) {
  await page.getByRole("heading", { name: number > items ? "All done" : `Item ${number} of ${items}` }).waitFor();
  await ready(page);
}

/** `keys` are for the references' own text, and for the output with the wrong terms. */
async function rate(page, keys, from, to = ITEMS) {
  for (let number = from; number <= to; number++) {
    await reach(page, number);
    const isPerfect = OUTPUTS.perfect.includes(await page.locator(".judged > div").textContent());
    await page.keyboard.type(keys[isPerfect ? 0 : 1]);
  }
}

describeInBrowser("a campaign", () => {
  const server = sharedServer();
  beforeAll(async () => {
    const task = await createTask(server, "human-evaluation");
    await Promise.all(["perfect", "fluent"].map((name) => task.submit(`zq${name}`, OUTPUTS[name])));
    await task.release();
  });

  const call = async (path, options) => (await server.api(`/tasks/human-evaluation/campaigns${path}`, options)).json();

  /** Each of its items takes three scores. All judgements here are scripted. */
  async function start(title) {
    const [{ slug }] = (await (await server.api("/tasks/human-evaluation")).json()).testSets;
    const plan = { testSet: slug, condition: "proper", protocol: "scores", systems: ["zqperfect"], raters: ["Script"] };
    const { id, links, items } = await call("", { json: { ...plan, title } });
    const saved = async () =>
      (await (await server.api(`/tasks/human-evaluation/campaigns/${id}/judgements`)).text()).match(/\d,\d,\d(?=,,)/g);
    return { id, link: links[0].link, items, saved };
  }

  it("is finished by three raters, one of them after closing the tab, and its results are right", async () => {
    const desk = await openAs(server, server.adminToken, "/organise/human-evaluation/campaigns");
    await desk.getByRole("link", { name: /, proper$/ }).click();
    await desk.getByText("Raters can look these outputs up.").waitFor();
    for (const name of ["zqperfect", "zqfluent"]) await desk.getByLabel(name).check();
    await desk.getByLabel("Raters", { exact: true }).fill("R1\nR2\nR3");
    await expectAccessible(desk);
    await desk.getByRole("button", { name: "Start, and show the links" }).click();
    await desk.getByText("The campaign has started").waitFor();
    const links = await desk.locator("copy-command code").allTextContents();
    await desk.reload();
    expect(await desk.locator("copy-command code").allTextContents()).toEqual(links);
    expect((await call("")).campaigns).toHaveLength(1);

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

    const second = await openPage(server, links[1], PHONE);
    const third = await openPage(server, links[2]);
    const thirdIsDone = rate(third, ["555", "213"], 1).then(() => reach(third, ITEMS + 1));
    await rate(second, ["455", "211"], 1, 3);
    await reach(second, 4);
    await second.route("**/rating/items/4?*", (route) => route.abort());
    await rate(second, ["455", "211"], 4, 4);
    await second.getByRole("alert").getByText("Not saved.").waitFor();
    await second.close();
    const reopened = await second.context().newPage();
    await reopened.goto(links[1]);
    await rate(reopened, ["455", "211"], 5);
    await reach(reopened, ITEMS + 1);
    await thirdIsDone;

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
    const [{ id }] = (await call("")).campaigns;
    const { stdout } = await runCli(["campaign", "results", id, "--task", "human-evaluation"], server.env);
    expect(stdout).toMatch(/^zqfluent +\S+ +2\.33 +2\.33 +2\.33 +\d+$/m);
  });

  it("takes one judgement from a double tap, or from keys that are pressed while it saves", async () => {
    const { link, items, saved } = await start();
    const page = await openPage(server, link);
    await reach(page, 1, items);
    const slow = Promise.withResolvers();
    await page.route("**/rating/items/1?*", (route) => slow.promise.then(() => route.continue()));
    await page.keyboard.type("555");
    await page.getByText("Saving…").waitFor();
    await page.keyboard.type("1");
    // This tap lands in the very instant in which the next item appears.
    await page.evaluate(() => {
      const item = document.getElementById("item");
      new MutationObserver(() => item.querySelector("button").click()).observe(item, { childList: true });
    });
    slow.resolve();
    await reach(page, 2, items);
    expect(await saved()).toEqual(["5,5,5"]);
    expect(await page.locator('[aria-pressed="true"]').count()).toBe(0);
  });

  it("keeps the newer answer when a phone with a wrong clock comes back online", async () => {
    const { link, items, saved } = await start();
    const phone = await openPage(server, "/rate", PHONE);
    await phone.clock.setSystemTime(Date.now() + 24 * 60 * 60_000);
    await phone.goto("about:blank").then(() => phone.goto(link));
    await reach(phone, 1, items);
    await phone.context().setOffline(true);
    await phone.keyboard.type("111");
    await phone.getByRole("alert").getByText("Not saved.").waitFor();

    const computer = await openPage(server, link);
    for (const number of [1, 2]) await reach(computer, number, items).then(() => computer.keyboard.type("555"));
    await reach(computer, 3, items);
    await phone.context().setOffline(false);
    await reach(phone, 3, items);
    await phone.getByText("Your later answer stays for item 1.").waitFor();
    expect(await saved()).toEqual(["5,5,5", "5,5,5"]);
  });

  it("asks before its scores become public or replace others, and asks again if the board has changed", async () => {
    const [first, second] = [await start("First"), await start("Second")];
    const file = new File(["rater,item,overall,rigid,flexible\nScript,0,3,3,3\n"], "rated.csv");
    for (const { id } of [first, second]) await call(`/${id}/judgements`, { form: { file } });
    const desk = await openAs(
      server,
      server.adminToken,
      `/organise/human-evaluation/campaigns/${second.id}?confirm=close`,
    );
    await desk.getByLabel("Also put its scores on the public board").check();
    await call(`/${first.id}/close`, { method: "POST" });
    await desk.getByRole("button", { name: "Close the campaign" }).click();
    await desk.getByRole("alert").getByText("what its scores would replace is now").waitFor();
    await desk.getByLabel("Also put its scores on the public board").uncheck();
    await desk.getByRole("button", { name: "Close the campaign" }).click();
    await desk.getByText("Its scores are not on the board.").waitFor();
    const closed = await runCli(["campaign", "close", second.id, "--task", "human-evaluation"], server.env);
    expect(closed.stdout).toContain(`\`termboard campaign board add ${second.id} --task human-evaluation --replace\``);

    await desk.getByRole("link", { name: "Put its scores on the board…" }).click();
    await desk.getByText("These replace the scores of “First”").waitFor();
    await desk.getByRole("button", { name: "Replace the scores" }).click();
    await desk.getByText("Its scores are on the board.").waitFor();
    expect((await call(`/${first.id}`)).onBoard).toEqual([]);

    await desk.getByRole("link", { name: "Delete…" }).click();
    await desk.getByRole("button", { name: "Delete the campaign" }).click();
    await desk.getByText("“Second” is deleted.").waitFor();
    expect(
      await runCli(["campaign", "board", "add", first.id, "--task", "human-evaluation"], server.env),
    ).toMatchObject({
      stdout: "Its scores are on the board.\n",
    });
    const refused = await runCli(["campaign", "delete", first.id, "--task", "human-evaluation"], server.env);
    expect(refused.stderr).toMatch(/erase 1 judgement.*add --force/);
    expect(
      (await runCli(["campaign", "delete", first.id, "--task", "human-evaluation", "--force"], server.env)).code,
    ).toBe(0);
    expect((await call(`/${first.id}`)).code).toBe("not_found");
  });
});
