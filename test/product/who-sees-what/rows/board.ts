import { anyone, onceClosed, query, unlessBlind } from "../callers.ts";

const BOARD = "/tasks/{task}/{set}";

// A blind board has no table to download.
const download = (search) => (world, role) => ({ query: search, or: unlessBlind(role, world.state) ? [] : [404] });

export default [
  ["/metrics", anyone],
  ["/metrics/{id}", anyone, () => ({ params: { id: "coterm_flexible" } })],
  ["/reference", anyone],
  [BOARD, anyone, query("systems=primary&columns=all")],
  [BOARD, onceClosed, query("scope=final")],
  [BOARD, anyone, download("download=board.json&columns=all")],
  [BOARD, anyone, download("download=board.csv")],
  [BOARD, onceClosed, download("scope=final&download=board.json")],
  ["/tasks/{task}", anyone, download("download=overall.json")],
  [
    "/results/{task}/{number}",
    anyone,
    ({ published }) => ({ query: "download=board-main:proper.json", or: published ? [] : [404] }),
  ],
];
