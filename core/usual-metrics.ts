/** The metric that stands for each kind where nobody has chosen one. */
export const USUAL_METRICS = { generic: "chrfpp", term: "coterm_flexible" } as const;
