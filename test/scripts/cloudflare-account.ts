import { readFileSync } from "node:fs";

const answer = (value = "") => ({ ok: true, stdout: JSON.stringify(value), stderr: "" });
const failure = (message) => ({ ok: false, stdout: "", stderr: `✘ [ERROR] ${message}` });
const named = (names) => names.map((name) => ({ name }));

/** A stand-in for the wrangler command and the account behind it. The real one takes seconds to start for each step. */
export class Account {
  commands = [];
  changes = [];
  resources = new Set();
  ledger = [];
  published = false;
  secret = undefined;

  refuses = (_command) => false;
  /** The command with this number takes effect, and then seems to have failed. */
  losesReply = 0;
  /** Whether the user answers no to a question of `wrangler deploy`. */
  declines = false;

  constructor(migrations) {
    this.migrations = migrations;
  }

  wrangler = (args) => {
    const command = args.join(" ");
    this.commands.push(command);
    if (this.refuses(command)) return failure("Authentication error [code: 10000]");
    const outcome = this.#carryOut(command, args[0], args.at(-1));
    return this.commands.length === this.losesReply ? failure("fetch failed") : outcome;
  };

  #carryOut(command, product, last) {
    const is = (start) => command.startsWith(start);
    const resource = `${product} ${last}`;
    const found = (absent) => (this.resources.has(resource) ? answer() : failure(absent));
    if (is("deploy --dry-run")) return answer();
    if (is("deploy")) return this.#publish(is("deploy --secrets-file") && last);
    if (is("d1 list")) return answer(named(this.resources.has("d1 termboard") ? ["other", "termboard"] : ["other"]));
    if (is("r2 bucket info")) return found("The specified bucket does not exist. [code: 10006]");
    if (is("queues info")) return found(`Queue "${last}" does not exist.`);
    if (is("secret list") && !this.published) return failure('Worker "termboard" not found.');
    if (is("secret list")) return answer(named(this.secret ? ["ADMIN_TOKEN"] : []));
    if (is("d1 migrations apply")) return this.#migrate();
    if (is("d1 execute")) return answer([{ results: named(this.ledger) }]);
    if (!command.includes(" create ")) throw new Error(`Unknown command: ${command}`);
    if (this.resources.has(resource)) return failure("It already exists.");
    this.resources.add(resource);
    this.changes.push(resource);
    return answer();
  }

  #migrate() {
    const pending = this.migrations.filter((name) => !this.ledger.includes(name));
    this.ledger.push(...pending);
    this.changes.push(...pending);
    return answer();
  }

  #publish(secretsFile) {
    if (this.declines) return answer();
    if (secretsFile) this.secret = JSON.parse(readFileSync(secretsFile, "utf8")).ADMIN_TOKEN;
    this.published = true;
    this.changes.push("publish");
    return answer();
  }
}
