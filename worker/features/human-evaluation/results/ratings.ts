import type { JudgedCampaign } from "../../../../core/human-evaluation/answers.ts";
import type { Campaign } from "../../../../schema/tables/human-evaluation.ts";
import type { Services } from "../../../model/services.ts";
import { type LoadedCampaign, loadCampaign } from "../lookup.ts";

/** With raters known by position, as `core` knows them. */
export function ratingsOf({ raters, judgements, ...campaign }: LoadedCampaign): JudgedCampaign {
  const positions = new Map(raters.map(({ id, position }) => [id, position]));
  return {
    ...campaign,
    raters: raters.map(({ name }) => name),
    judgements: judgements.flatMap(({ raterId, item, value }) => {
      const rater = positions.get(raterId);
      return rater === undefined ? [] : { rater, item, value };
    }),
  };
}

export async function loadRatings(services: Services, campaign: Campaign): Promise<JudgedCampaign> {
  return ratingsOf(await loadCampaign(services, campaign));
}
