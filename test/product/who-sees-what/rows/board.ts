import { anyone, onceClosed, query, unlessBlind } from "../callers.ts";

const BOARD = "/tasks/{task}/{set}";

// A blind board has no table to download, and a task with one test set no overall ranking.
const download = (search) => (world, role) => ({ query: search, or: unlessBlind(role, world.state) ? [] : [404] });

export default [
  ["/metrics", anyone],
  ["/metrics/{id}", anyone, () => ({ params: { id: "coterm_flexible" } })],
  ["/reference", anyone],
  [BOARD, anyone, query("systems=primary&columns=all")],
  [BOARD, onceClosed, query("scope=final")],
  [BOARD, anyone, download("download=board.json&columns=all")],
  [BOARD, anyone, download("download=board.csv")],
  [BOARD, onceClosed, query("scope=final&download=board.json")],
  ["/tasks/{task}", anyone, () => ({ query: "download=overall.json", or: [404] })],
  [
    "/results/{task}/{number}",
    anyone,
    ({ published }) => ({ query: "download=board-main.json", or: published ? [] : [404] }),
  ],
];
