import { createRoute } from "@hono/zod-openapi";
import { SetPath } from "../../../schema/api/fields.ts";
import { SlicedBoard, SlicesQuery } from "../../../schema/api/slices.ts";
import { forAnalysis } from "../../model/policy.ts";
import { json, REFUSALS, router, SET } from "../../model/router.ts";
import { chooseBoard, loadBoardView } from "../boards/board-view.ts";
import { viewSlices } from "./view.ts";

export const sliceRoutes = router().openapi(
  createRoute({
    method: "get",
    path: `${SET}/slices`,
    summary: "Read a board by the values of a label, such as the domain",
    middleware: [forAnalysis],
    request: { params: SetPath, query: SlicesQuery },
    responses: { 200: json(SlicedBoard, "Each entry's score, interval and rank in each slice"), ...REFUSALS },
  }),
  async (c) => {
    const { services, task, set } = c.var;
    const query = c.req.valid("query");
    const { board, visibility } = chooseBoard(c, query);
    const boardView = await loadBoardView(services, task, board, visibility, query.systems);
    return c.json(await viewSlices(services, set, boardView, query), 200);
  },
);
