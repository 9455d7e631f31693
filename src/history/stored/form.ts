// The stored form of a version, and the one function each way between it and the working state.
// If the working `Fight` changes and what is stored should not, convert here. If what is stored changes, add a migration.
import type { Fight } from "../../engine/index.ts";
import type { Links, Snapshot, Version } from "../versions.ts";
import { FINISHED_ROUNDS, ROUND, type StoredRound } from "./rounds.ts";

export interface StoredVersion extends Links {
  value: Omit<Snapshot, "fight"> & {
    fight: Omit<Fight, "history" | "round"> & { round: StoredRound };
    /** The finished rounds. They are apart because each is written once, under a key of its own. */
    rounds: readonly StoredRound[];
  };
}

export function toStored({ value, ...links }: Version): StoredVersion {
  const { history, ...fight } = value.fight;
  return {
    ...links,
    value: { ...value, fight: { ...fight, round: ROUND.store(fight.round) }, rounds: FINISHED_ROUNDS.store(history) },
  };
}

export function fromStored({ value: { fight, rounds, ...rest }, ...links }: StoredVersion): Version {
  return {
    ...links,
    value: { ...rest, fight: { ...fight, round: ROUND.load(fight.round), history: FINISHED_ROUNDS.load(rounds) } },
  };
}
