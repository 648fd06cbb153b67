import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { Cache, emptyCaches } from "../../../worker/platform/cache.ts";
import { loadLanguages } from "../../../worker/platform/languages.ts";

const cacheOfMegabytes = () => new Cache((megabytes) => megabytes * 2 ** 20);

test("caches share one budget, and the value that was used least recently goes first", () => {
  const [first, second] = [cacheOfMegabytes(), cacheOfMegabytes()];
  first.set("used", 1);
  first.set("unused", 1);
  for (let index = 0; index < 100; index++) {
    second.set(String(index), 1);
    expect(first.get("used")).toBe(1);
  }
  expect([first.get("unused"), second.get("0"), second.get("99"), second.get("used")]).toEqual([
    undefined,
    undefined,
    1,
    undefined,
  ]);
});

test("a key can be set again, and a value larger than the budget is loaded each time", async () => {
  const cache = cacheOfMegabytes();
  cache.set("key", 1);
  cache.set("key", 2);
  expect(await cache.getOrLoad("key", async () => 3)).toBe(2);
  expect(await cache.getOrLoad("large", async () => 500)).toBe(500);
  expect([cache.get("large"), cache.get("key")]).toEqual([undefined, 2]);
});

test("emptying the caches drops the values of them all, and they can be filled again", () => {
  const [first, second] = [cacheOfMegabytes(), cacheOfMegabytes()];
  first.set("key", 1);
  second.set("key", 2);
  emptyCaches();
  expect([first.get("key"), second.get("key")]).toEqual([undefined, undefined]);
  first.set("key", 3);
  expect(first.get("key")).toBe(3);
});

test("a dictionary counts with its parsed rules, so 7 MB of files fill the budget", async () => {
  emptyCaches();
  const cache = cacheOfMegabytes();
  cache.set("key", 1);
  await loadLanguages({ assets: env.ASSETS }, { source: "hu", target: "la" });
  await loadLanguages({ assets: env.ASSETS }, { source: "mn", target: "es" });
  expect(cache.get("key")).toBeUndefined();
});
