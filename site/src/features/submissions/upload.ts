/** Passes the file of an upload form on to the API, as one output or as a zip, to check or to submit. */

import type { AstroGlobal } from "astro";
import { type InferResponseType, parseResponse } from "hono/client";
import { isZip } from "../../../../core/formats/files/archives.ts";
import { isUnplaced, mayNamePlace } from "../../../../core/formats/placing-name.ts";
import type { ApiClient } from "../../client/api.ts";
import { submissionPath, teamPath } from "../../client/paths.ts";
import { problemOf, refuse } from "../../client/problem.ts";
import { seeOtherWith } from "../../ui/forms/actions.ts";
import type { Form } from "../../ui/forms/form.ts";
import { isNamedZip } from "../../ui/forms/zip-name.ts";
import { signIn } from "../access/session.ts";
import { checkNews, receiptNews, zipNews } from "./wording.ts";

type Checked = InferResponseType<ApiClient["tasks"][":task"]["check"]["$post"], 200>["files"][number];

/** The form shows this when there is no page to go on to: after a check, or after an organiser's zip. */
export interface Report {
  news: string;
  files: (Pick<Checked, "warnings"> & Partial<Checked> & { id?: string })[];
}

interface Upload {
  page: AstroGlobal;
  form: Form;
  file: File;
}

function refuseForm(code: string, detail: string): never {
  return refuse({ status: 422, code, title: "Unprocessable Content", detail });
}

const sharedFields = ({ file, form }: Upload): { file: File; team: string; encoding: string } => ({
  file,
  team: form.text("team"),
  encoding: form.text("encoding"),
});

async function sendFile(upload: Upload, param: { task: string; set: string }): Promise<Response | Report> {
  const { page, form, file } = upload;
  const { check, submissions } = page.locals.api.tasks[":task"].testsets[":set"];
  const fields = { ...sharedFields(upload), condition: form.text("condition") };
  if (form.text("intent") === "check") {
    const report = await parseResponse(
      check.$post({ param, form: { ...fields, system: form.text("system") || undefined } }),
    );
    const checked = { ...report, system: report.system ?? undefined, file: file.name, testSet: param.set };
    return { news: checkNews("The file", [report]), files: [checked] };
  }
  const system = form.text("system") || refuseForm("system_missing", "Name the system that made this output.");
  const receipt = await parseResponse(submissions.$post({ param, form: { ...fields, system } }));
  return seeOtherWith(page, submissionPath(receipt.id), { note: receiptNews(receipt) });
}

/** A tick that says otherwise than the file's name is a slip, which would cost quota. */
function requireTickedBoard({ file, testSet, condition }: Checked, set: string, ticked: string): void {
  if (testSet === set && condition === ticked) return;
  const cure = testSet === set ? `Tick “${condition}”` : `Send it from the page of ${testSet}`;
  refuseForm(
    "board_conflict",
    `The name “${file}” gives ${testSet} (${condition}), but you ticked ${set} (${ticked}). ${cure}, or fill in System to send it to the ticked board.`,
  );
}

/** The file's name gives its board and its system. The page's own test set decides only where several fit. */
async function sendByName(upload: Upload, task: string, set?: string): Promise<Response | Report> {
  const { page, form } = upload;
  const { check, submissions } = page.locals.api.tasks[":task"];
  const request = { param: { task }, form: { ...sharedFields(upload), prefer: set } };
  const [isCheck, ticked] = [form.text("intent") === "check", form.text("condition")];
  if (isCheck || ticked) {
    const { files, warnings } = await parseResponse(check.$post(request));
    if (set && ticked) requireTickedBoard(files[0], set, ticked);
    if (isCheck) return { news: checkNews("The file", files, warnings), files };
  }
  const [receipt] = (await parseResponse(submissions.$post(request))).receipts;
  return seeOtherWith(page, submissionPath(receipt.id), { note: receiptNews(receipt) });
}

async function sendZip(upload: Upload, task: string, prefer?: string): Promise<Response | Report> {
  const { page, form } = upload;
  if (form.text("system")) {
    refuseForm("system_in_zip", "In a zip, each file’s name gives its system. Leave the field System empty.");
  }
  const { check, submissions } = page.locals.api.tasks[":task"];
  const request = { param: { task }, form: { ...sharedFields(upload), prefer } };
  if (form.text("intent") === "check") {
    const { files, warnings } = await parseResponse(check.$post(request));
    return { news: checkNews("Every file in the zip", files, warnings), files };
  }
  const { receipts, warnings } = await parseResponse(submissions.$post(request));
  const news = zipNews(receipts, warnings);
  // An organiser has no team's page on which to follow the submissions.
  return page.locals.identity.role === "team"
    ? seeOtherWith(page, teamPath(task), { note: news })
    : { news, files: receipts };
}

/** Checks or submits a form's file. A zip goes to the whole task, and so does a file that comes with no `set`. */
export async function sendUpload(
  page: AstroGlobal,
  form: Form,
  task: string,
  set?: string,
): Promise<Response | Report> {
  // Signing in comes first, so that a refused file does not mean typing the token again.
  const token = form.text("token");
  if (token) await signIn(page, token);
  const file = form.file("file") ?? refuseForm("file_missing", "Choose a file to send.");
  const upload = { page, form, file };
  const zipped = isNamedZip(file) || isZip({ name: file.name, bytes: await file.slice(0, 4).bytes() });
  if (zipped) return sendZip(upload, task, set);
  if (set === undefined) return sendByName(upload, task);
  if (form.text("system") || !mayNamePlace(file.name)) return sendFile(upload, { task, set });
  return sendByName(upload, task, set).catch((error: unknown) => {
    // A name such as gpt-4.1.txt only looks as if it named a board, so the form's own fields decide.
    if (!isUnplaced(problemOf(error).code)) throw error;
    return sendFile(upload, { task, set });
  });
}
