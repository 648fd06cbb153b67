/** Prints a board by slice, for `termboard board --by`. */
import { parseResponse } from "hono/client";
import { Refusal } from "../../../core/base/refusal.ts";
import { count } from "../../../core/base/wording.ts";
import { findSlice, noSuchSlice, slicesHeadline, slicesTable } from "../../../core/reports/slices.ts";
import { answer } from "../../client/answer.ts";
import { connectAsAnyone } from "../../client/connection.ts";
import { terminalTable } from "../../terminal/table.ts";
import { visible } from "../../terminal/terminal.ts";
import { type BoardOptions, queryOf } from "./boards.ts";

export interface SliceOptions extends BoardOptions {
  by?: string;
  slice?: string;
}

export async function showSlices(options: SliceOptions): Promise<void> {
  const { task, testset: set, by } = options;
  const { slices } = connectAsAnyone().api.tasks[":task"].testsets[":set"];
  const board = await parseResponse(slices.$get({ param: { task, set }, query: { ...queryOf(options), by } }));
  const slice = options.slice === undefined ? undefined : findSlice(board, options.slice);
  if (board.by === null || (options.slice !== undefined && slice === undefined)) {
    throw new Refusal({ code: "unknown_slice", message: noSuchSlice(board, options.slice ?? "") });
  }
  const table = slicesTable(`${task} ${set}, condition ${board.condition}`, board, slice);
  const parts = [
    visible(table.caption),
    terminalTable(table),
    visible(slicesHeadline(board, slice)),
    board.leftOut > 0 && `This leaves out ${count(board.leftOut, "system")}, for lack of room.`,
    `${board.metric}  ${board.signatures[board.metric]}`,
  ];
  answer(options, board, parts.filter(Boolean).join("\n\n"));
}
