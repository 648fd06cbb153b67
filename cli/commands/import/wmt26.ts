/** Finds the test sets, sample translations and outputs in a clone of the WMT26 terminology task's repository. */

import { existsSync, globSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { languageName } from "../../../core/language/codes.ts";
import type { NewTask, NewTrack } from "../../client/loading.ts";
import { Failure } from "../../terminal/terminal.ts";
import { importTask, type Listing, type PublishedSet } from "./published-task.ts";

const TASK: NewTask = {
  slug: "wmt26",
  title: "WMT26 terminology translation",
  description: `The WMT26 terminology translation task, scored again by Termboard. The test sets and the outputs are the
work of that task's organisers and teams, who publish them at https://github.com/wmt-conference/wmt26-terminology.

Termboard finds inflected terms by other tools than the task did, so its term scores are not the official ones.`,
  metric: "term_accuracy",
  registration: "invitation",
};

const TRACKS: Record<string, { track: NewTrack; modes: string[] }> = {
  track1: {
    track: { slug: "track1", title: "Track 1: glossaries", weighting: "directions" },
    modes: ["noterm", "proper", "random"],
  },
  track2: {
    track: { slug: "track2", title: "Track 2: sample translations", weighting: "directions" },
    modes: ["noterm", "sample"],
  },
};

const TEST_SET = /^[^.]+\.(?<domain>[\w-]+)\.(?<pair>[a-z]{4})\.(?<track>track[12])\.json$/;
/** A system's name may itself have dots. */
const OUTPUT = /^(?<system>.+)\.(?<mode>[^.]+)\.(?<domain>[^.]+)\.(?<pair>[a-z]{4})\.json$/;

/** Both tracks have `medical.enpl`, so a slug names its track. */
const slugOf = (track: string, domain: string, pair: string): string => `${track}-${domain}-${pair}`;

function testSetAt(data: string, path: string): PublishedSet | undefined {
  const { domain, pair, track } = TEST_SET.exec(basename(path))?.groups ?? {};
  if (!track) return undefined;
  const codes = [pair.slice(0, 2), pair.slice(2)];
  // The test set's own file lists the samples with their annotated terms, so teams get the public file instead. In
  // track 1 the public file has the terms of both modes, so each condition's source carries its own terms.
  const samples = { condition: "sample", path: join(data, "public", track, `sample.${domain}.${pair}.json`) };
  return {
    slug: slugOf(track, domain, pair),
    langs: codes.join("-"),
    title: `${codes.map(languageName).join("–")}, ${domain.replaceAll("-", " ")}, track ${track.at(-1)}`,
    track: TRACKS[track].track,
    paths: [path],
    handouts: track === "track2" ? [samples] : [],
  };
}

function listTestSets(data: string): Pick<Listing, "testSets" | "ignored"> {
  const paths = globSync("unified/*.json", { cwd: data })
    .sort()
    .map((path) => join(data, path));
  const found = paths.map((path) => testSetAt(data, path));
  const testSets = found.filter((set) => set !== undefined).sort((a, b) => a.slug.localeCompare(b.slug, "en"));
  const twin = testSets.findIndex(({ slug }, index) => slug === testSets[index - 1]?.slug);
  if (twin > 0) {
    const [first, second] = [testSets[twin - 1], testSets[twin]];
    throw new Failure(`${first.paths[0]} and ${second.paths[0]} are both the test set ${first.slug}. Remove one.`);
  }
  return { testSets, ignored: paths.filter((_, index) => !found[index]) };
}

/** An output lies in `submissions/TEAM/TRACK/`. The repository says nothing else of its team. */
function listOutputs(data: string, slugs: string[]): Required<Omit<Listing, "testSets">> {
  const listed: Required<Omit<Listing, "testSets">> = { outputs: [], leftOut: [], ignored: [], incomplete: [] };
  const pathsByPlace = new Map<string, string>();
  for (const entry of globSync("**/*.json", { cwd: join(data, "submissions") }).sort()) {
    const path = join(data, "submissions", entry);
    const { system, mode, domain, pair } = OUTPUT.exec(basename(entry))?.groups ?? {};
    if (!system) {
      listed.ignored.push(path);
      continue;
    }
    const folders = entry.split(sep).slice(0, -1);
    const named = folders.findLast((folder) => Object.hasOwn(TRACKS, folder));
    const team = folders.length > 0 && folders[0] !== named ? folders[0] : system;
    const tracks = (named ? [named] : Object.keys(TRACKS)).filter((track) => TRACKS[track].modes.includes(mode));
    const sets = tracks.map((track) => slugOf(track, domain, pair)).filter((slug) => slugs.includes(slug));
    const place = JSON.stringify([team.toLowerCase(), system.toLowerCase(), sets, mode]);
    const leaveOut = (why: string, gaps: string[]): void => {
      listed.leftOut.push({ what: path, why });
      listed.incomplete.push(...gaps);
    };
    if (sets.length === 0) {
      const alike = slugs.filter((slug) => Object.keys(TRACKS).some((track) => slug === slugOf(track, domain, pair)));
      leaveOut(`There is no test set ${domain}.${pair} with the mode ${mode} in ${named ?? "either track"}.`, alike);
    } else if (sets.length > 1) {
      leaveOut("Both tracks have this test set and mode. Move the file into a folder track1 or track2.", sets);
    } else if (pathsByPlace.has(place)) {
      leaveOut(`${pathsByPlace.get(place)} is the same system's output for the same test set and mode.`, sets);
    } else {
      pathsByPlace.set(place, path);
      listed.outputs.push({ set: sets[0], team, system, condition: mode, paths: [path] });
    }
  }
  return listed;
}

/** Lists both tracks, from the root of the published repository or from its data folder. */
export function listWmt26(folder: string): Listing {
  const data = existsSync(join(folder, "data", "unified")) ? join(folder, "data") : folder;
  const { testSets, ignored } = listTestSets(data);
  if (testSets.length === 0) {
    throw new Failure(
      `${folder} has no data/unified with test sets; give a clone of github.com/wmt-conference/wmt26-terminology.`,
    );
  }
  const sent = listOutputs(
    data,
    testSets.map(({ slug }) => slug),
  );
  return { ...sent, testSets, ignored: [...ignored, ...sent.ignored] };
}

export function importWmt26(folder: string): Promise<void> {
  return importTask(TASK, listWmt26(folder));
}
