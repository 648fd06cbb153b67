/** An external scorer for the tests, which scores with a function of a segment and its index. */
import { ADMIN, call, ok } from "./installation.ts";

export const COMET = { id: "comet", name: "COMET", kind: "generic", higherIsBetter: true, signature: "model:test" };

/** These scores are uneven, so that every subset and every resample has another mean. */
export const likeness = ({ output, reference }, index) => (output === reference ? 90 : 40) + Math.sqrt(index);

export function scorerWith(token) {
  const take = async () => (await ok("POST /scorer/leases", token)) || undefined;
  const post = ({ lease }, scores) => call(`PUT /scorer/leases/${lease}/scores`, token, { json: { scores } });
  return {
    token,
    take,
    post,
    progress: async () => (await ok("GET /scorer", token)).progress,
    /** Scores the submissions that wait, up to `most` of them. */
    async run(score = likeness, most = Infinity) {
      for (let taken = 0; taken < most; taken++) {
        const lease = await take();
        if (!lease) return;
        const { status, body } = await post(lease, lease.segments.map(score));
        if (status !== 200) throw new Error(body.detail);
      }
    },
  };
}

/** Declares a metric for a whole task, or with a `track` among the fields for that track. */
export const declareForTask = ({ path }, fields) => declare({ set: path }, fields);

export async function declare({ set }, fields) {
  return scorerWith((await ok(`POST ${set}/external-metrics`, ADMIN, { json: { ...COMET, ...fields } })).token);
}
