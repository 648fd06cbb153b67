/** A test set of two segments and two conditions, for the commands that need a server. */
import { writeFiles } from "../../files.ts";
import { runCli, sharedServer } from "../../server.ts";

export const REFERENCES = ["Ouvrez la vanne à deux mains.", "La machine est\u2028trop bruyante."];

/** Writes its files, which last as long as the test file that calls this, and gives the options that name them. */
export function writeTestSet() {
  const path = writeFiles({
    "source.en": ["Open the valve with both hands.", "The pump is too loud."],
    "reference.fr": REFERENCES,
    "terms=1.csv": Buffer.from("en;fr\nvalve;vanne\npump;pompe\ngasket;étoupe\n", "latin1"),
  });
  return [
    ...["--langs", "en-fr", "--source", path("source.en"), "--reference", path("reference.fr")],
    ...["--terms", path("terms=1.csv"), "--encoding", "windows-1252"],
    ...["--condition", "noterm", "--condition", `proper=${path("terms=1.csv")}`],
  ];
}

export const server = sharedServer();

export const read = async (path) => (await server.api(path)).json();

/** A new task, and a function that runs a command on it. */
export async function newTask(task) {
  await server.api("/tasks", { json: { slug: task, title: "A task" } });
  return (args, token = server.adminToken) =>
    runCli([...args, "--task", task], { ...server.env, TERMBOARD_TOKEN: token });
}
