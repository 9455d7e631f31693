import { alwaysOffer } from "../shared/index.ts";
import { questionOffers } from "./questions.ts";
import { seenOffers } from "./seen.ts";
import { watchTargets } from "./targets.ts";

export function registerRecord(): void {
  alwaysOffer((timeline) => [...seenOffers(timeline), ...questionOffers(timeline)]);
  watchTargets();
}
