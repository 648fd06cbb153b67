export const declaration = (id) => ({ id, name: id, kind: "generic", higherIsBetter: true, signature: "fixed" });

/** A score for each segment. Their mean has many decimals, so a reply that fails to round it is found out. */
export const SCORES = Array.from({ length: 40 }, (_, index) => 200 + Math.sqrt(index));

/** The token of a scorer who has scored one of the test set's submissions, and left the others pending. */
export async function addScorer(call, set) {
  const { token } = await call(`${set}/external-metrics`, { json: declaration("comet") });
  const { lease } = await call("/scorer/leases", { method: "POST", token });
  await call(`/scorer/leases/${lease}/scores`, { method: "PUT", token, json: { scores: SCORES } });
  return token;
}

/** A lease is the one reply that shows a scorer more than a visitor. */
export const isLeased = (secret, role, route) =>
  role === "scorer" && route === "POST /scorer/leases" && ["source", "reference", "output"].includes(secret);
