// The stored form of a version, and the one function each way between it and the working state.
// If the working `Fight` changes and what is stored should not, convert here. If what is stored changes, add a migration.
// Convert a round or a list with `memoize`: a step stays small and quick only while unchanged parts keep their identity.
import type { Fight, Round } from "../../engine/index.ts";
import type { Links, Snapshot, Version } from "../versions.ts";

export interface StoredVersion extends Links {
  value: Omit<Snapshot, "fight"> & {
    fight: Omit<Fight, "history">;
    /** The finished rounds. They are apart because each is written once, under a key of its own. */
    rounds: readonly Round[];
  };
}

export function toStored({ value, ...links }: Version): StoredVersion {
  const { history, ...fight } = value.fight;
  return { ...links, value: { ...value, fight, rounds: history } };
}

export function fromStored({ value: { fight, rounds, ...rest }, ...links }: StoredVersion): Version {
  return { ...links, value: { ...rest, fight: { ...fight, history: rounds } } };
}
