/** Marks the welcome's sample fight, which posts no cards and moves no world time. */
export interface SampleMark {
  /** The encounters that were active before it. */
  wasActive: string[];
}

/** The mark is in the world's scope, because the module's own holds the stored fight and nothing else. */
export const sampleMark = (combat: Combat.Implementation): SampleMark | undefined =>
  combat.flags.world?.blowByBlowSample;

export const isSample = (combat: Combat.Implementation): boolean => !!sampleMark(combat);
