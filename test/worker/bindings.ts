/** Wraps the real D1 and R2, so that a test can fail any one call, and holds them to the limits of production. */

const MAX_PARAMETERS = 100;
const MAX_STATEMENT_BYTES = 100_000;
const MAX_VALUE_BYTES = 2_000_000;
const MAX_MESSAGES = 100;

function check(holds, limit) {
  if (!holds) throw new Error(`Past a production limit: ${limit}`);
}

/** `step(name, call)` runs each call to D1, R2 or the queue. Messages gather in `outbox`, for the test to deliver. */
export function wrapBindings(env, step, outbox) {
  const usage = { queries: 0 };

  const wrapStatement = (statement) => {
    const run = (method) => () => {
      usage.queries++;
      return step("D1", () => statement[method]());
    };
    return {
      statement,
      bind(...values) {
        check(values.length <= MAX_PARAMETERS, "bound parameters");
        check(
          values.every((value) => String(value).length <= MAX_VALUE_BYTES),
          "row size",
        );
        return wrapStatement(statement.bind(...values));
      },
      all: run("all"),
      raw: run("raw"),
      run: run("run"),
    };
  };

  const DB = {
    prepare(text) {
      check(text.length <= MAX_STATEMENT_BYTES, "statement size");
      return wrapStatement(env.DB.prepare(text));
    },
    batch(statements) {
      usage.queries += statements.length;
      return step("D1", () => env.DB.batch(statements.map(({ statement }) => statement)));
    },
  };

  const OBJECTS = Object.fromEntries(
    ["get", "head", "put", "list", "delete"].map((method) => [
      method,
      (...args) => step(`R2 ${method}`, () => env.OBJECTS[method](...args), args[0]),
    ]),
  );

  const JOBS = {
    sendBatch(messages) {
      check(messages.length <= MAX_MESSAGES, "messages in a batch");
      return step("queue", async () => outbox.push(...messages.map(({ body }) => body)));
    },
  };

  return { bindings: { ...env, DB, OBJECTS, JOBS }, usage };
}
