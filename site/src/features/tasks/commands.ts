/** The shell commands that pages offer for copying. */
import type { TaskView, TestSetView } from "../../../../worker/api-types.ts";

interface Commands {
  register: string;
  connect: string;
  download: string;
  check: string;
  submit: string;
}

/** Names come from users, and must stay one word of text in a shell. */
function quote(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

export function connectCommand(origin: string, token = "your-token"): string {
  return `export TERMBOARD_URL=${quote(origin)}\nexport TERMBOARD_TOKEN=${quote(token)}`;
}

export function scorerCommand(origin: string, token: string, metric: string): string {
  return `${connectCommand(origin, token)}\ntermboard scorer --metric ${quote(metric)} --watch -- python3 your-metric.py`;
}

export function takingPartCommands(origin: string, task: TaskView, testSet: TestSetView): Commands {
  const api = `${origin}/api/v1/tasks/${task.slug}`;
  const condition = testSet.conditions.length > 1 ? testSet.conditions[0] : undefined;
  // Plain text has no room for the terms that a condition hands out.
  const query = new URLSearchParams({ format: "jsonl", ...(condition && { condition }) });
  const source = `${api}/testsets/${testSet.slug}/source?${query}`;
  const submit = `termboard submit --task ${task.slug} --testset ${testSet.slug} --system my-system${condition ? ` --condition ${quote(condition)}` : ""}`;
  return {
    register: `curl --json '{"name": "My team"}' ${quote(`${api}/registrations`)}`,
    connect: connectCommand(origin),
    download: `curl -fOJ -H "Authorization: Bearer $TERMBOARD_TOKEN" \\\n  ${quote(source)}`,
    check: `${submit} --check output.txt`,
    submit: `${submit} output.txt`,
  };
}
