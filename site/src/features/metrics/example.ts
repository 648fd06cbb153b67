/** The small test set, with two outputs, on which the metrics' pages work through each metric. */
import type { Occurrence, TestSet } from "../../../../core/base/test-set.ts";

const MAINSAIL: Occurrence = {
  source: "grand-voile",
  targets: ["mainsail", "main"],
  preferred: "mainsail",
  annotated: ["mainsail"],
  forbidden: ["canvas"],
};
const RUDDER: Occurrence = { source: "safran", targets: ["rudder"], preferred: "rudder", annotated: ["rudder"] };

export const GLOSSARY = [MAINSAIL, RUDDER];

/** One output reads well and gets terms wrong, and the other does the opposite. */
export const SYSTEMS = ["Fluent", "Literal"];

export const SENTENCES = [
  {
    doc: "Setting out",
    term: MAINSAIL,
    source: "Hissez la grand-voile avant de quitter le port.",
    reference: "Hoist the mainsail before you leave the harbour.",
    outputs: ["Hoist the mainsail before you leave the harbour.", "Pull up the mainsail before to quit the port."],
  },
  {
    doc: "Setting out",
    term: RUDDER,
    source: "Vérifiez que le safran tourne librement dans les deux sens.",
    reference: "Check that the rudder turns freely in both directions.",
    outputs: ["Check that the saffron turns freely in both directions.", "Verify the rudder is turning in two senses."],
  },
  {
    doc: "Setting out",
    term: MAINSAIL,
    source: "Réduisez la grand-voile dès que le vent forcit.",
    reference: "Reef the mainsail as soon as the wind picks up.",
    outputs: ["Reef the main as soon as the wind picks up.", "Reduce the mainsail when wind gets more force."],
  },
  {
    doc: "Coming home",
    term: RUDDER,
    source: "Rincez le safran à l’eau douce après chaque sortie.",
    reference: "Rinse the rudder with fresh water after every trip.",
    outputs: ["Rinse the saffron with fresh water after every trip.", "Wash rudders at soft water after each exit."],
  },
  {
    doc: "Coming home",
    term: MAINSAIL,
    source: "Pliez la grand-voile une fois qu’elle est bien sèche.",
    reference: "Fold the mainsail once it is completely dry.",
    outputs: ["Fold the canvas once it is completely dry.", "Bend the main one time that she is well dry."],
  },
];

export const EXAMPLE: TestSet = {
  langs: { source: "fr", target: "en" },
  conditions: [{ name: "default", handout: [] }],
  segments: SENTENCES.map(({ doc, term, source, reference }, index) => ({
    id: String(index + 1),
    doc,
    source,
    references: [reference],
    terms: [term],
  })),
};
