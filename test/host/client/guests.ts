// Other people's modules were written for Foundry itself, so what the host lacks for them is noted and not thrown.

/** The ids of the modules that were loaded as guests. */
export const guests = new Set<string>();

const noted = new Set<string>();

/** The module whose script is nearest on the call stack. */
function callingModule(): string | undefined {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 100;
  const { stack = "" } = new Error();
  Error.stackTraceLimit = limit;
  return /:\/\/[^/]+\/modules\/([\w-]+)\//.exec(stack)?.[1];
}

/** Throws `complaint`, unless a guest is the caller: then it is a warning, given once for each `kind`. */
export function refuse(complaint: string, kind = complaint): undefined {
  const caller = guests.size > 0 && callingModule();
  if (!caller || !guests.has(caller)) throw new Error(complaint);
  if (!noted.has(caller + kind)) console.warn(`Guest ${caller}: ${complaint}`);
  noted.add(caller + kind);
}
