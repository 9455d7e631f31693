// The stored form of a version, and the one function each way between it and the working state.
// If the working `Fight` changes and what is stored should not, convert here. If what is stored changes, add a migration.
import type { Fight } from "../../engine/index.ts";
import type { Version } from "../versions.ts";
import type { Version4 } from "./format-4.ts";
import { FINISHED_ROUNDS, ROUND } from "./rounds.ts";
import type { Sealer } from "./sealing.ts";

export type StoredVersion = Version4;

/** The path to every field in a value: "value.fight.round.events.hit". A `then` has the fields of what it follows. */
type Paths<T> = T extends readonly (infer Item)[]
  ? Paths<Item>
  : T extends object
    ? {
        [K in keyof T & string]-?:
          (string extends K ? never : K) | (K extends "then" ? never : `${string extends K ? "*" : K}.${Paths<T[K]>}`);
      }[keyof T & string]
    : never;
type Working = Omit<Version, "value"> & { value: Omit<Version["value"], "fight"> & { fight: Omit<Fight, "history"> } };
type None<T extends never> = T;

/** Assigning lets an extra field through, so this names any that the working state has and the stored format lacks. */
export type Unstored = None<Exclude<Paths<Working>, Paths<StoredVersion>>>;

export function toStored(version: Version, sealer: Sealer): StoredVersion {
  const { value, ...links } = sealer.sealVersion(version);
  const { history, ...fight } = value.fight;
  return {
    ...links,
    value: { ...value, fight: { ...fight, round: ROUND.store(fight.round) }, rounds: FINISHED_ROUNDS.store(history) },
  };
}

export function fromStored({ value: { fight, rounds, ...rest }, ...links }: StoredVersion, sealer?: Sealer): Version {
  const value = { ...rest, fight: { ...fight, round: ROUND.load(fight.round), history: FINISHED_ROUNDS.load(rounds) } };
  return { ...links, value: sealer?.open(value) ?? value };
}
