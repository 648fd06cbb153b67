import { anyone, onceClosed, query, SET, unlessBlind } from "../callers.ts";

const DISAGREEMENT = "/tasks/{task}/{set}/disagreement";
const EFFECT = "/tasks/{task}/{set}/effect";
const FILES = ["ranks.svg", "scores.svg", "agreement.svg", "scores.json", "reversals.json", "agreement.json"];

export default [
  ...[`GET ${SET}/agreement`, `GET ${SET}/effect`, DISAGREEMENT, EFFECT].flatMap((route) => [
    [route, anyone],
    [route, onceClosed, query("scope=final")],
  ]),
  ...FILES.map((file) => [
    DISAGREEMENT,
    anyone,
    ({ state }, role) => ({ query: `download=${file}`, or: unlessBlind(role, state) ? [] : [404] }),
  ]),
  // The hidden set has one condition, and so no gains to download. The public sets have two.
  [EFFECT, anyone, () => ({ query: "download=from-noterm.json", or: [404] })],
];
