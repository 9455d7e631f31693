import type english from "../../../lang/en.json";

/** The codes are the keys under `BLOW.refusal`, so one that has no words does not compile. */
export type RefusalCode = keyof typeof english.BLOW.refusal;

/** Why something was not done. */
export interface Refusal {
  code: RefusalCode;
  data?: Record<string, string | number>;
  /** Where in a file or command: "rounds[0].dice". */
  place?: string;
}

export type Outcome<T> = ({ ok: true } & T) | { ok: false; refusal: Refusal };

export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.data ? `${refusal.code} ${JSON.stringify(refusal.data)}` : refusal.code);
    this.refusal = refusal;
  }
}

export function refuse(code: RefusalCode, data?: Refusal["data"]): never {
  throw new Refused(data ? { code, data } : { code });
}

/** Refusals are thrown inside the engine and returned at its edge. */
export function attempt<T extends object>(work: () => T): Outcome<T> {
  try {
    return { ok: true, ...work() };
  } catch (error) {
    if (error instanceof Refused) return { ok: false, refusal: error.refusal };
    throw error;
  }
}

export function joinPlaces(outer: string, inner = ""): string {
  return outer && inner && !inner.startsWith("[") ? `${outer}.${inner}` : outer + inner;
}

/** Names the place of any refusal that `work` throws. */
export function at<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const inner = error.refusal.place;
    throw new Refused({ ...error.refusal, place: joinPlaces(place, inner) });
  }
}

/** A user's value, short enough to quote in a message. */
export function quoted(value: unknown): string {
  const text = typeof value === "object" && value ? (Array.isArray(value) ? "[…]" : "{…}") : String(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

/** The way back from `attempt`. */
export function must<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) throw new Refused(outcome.refusal);
  return outcome;
}
