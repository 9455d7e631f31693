// Other people's modules and game systems were written for Foundry itself, so what the host lacks for them is noted and
// not thrown.

/** The ids of the packages that were loaded as guests. */
export const guests = new Set<string>();

const noted = new Set<string>();
let fileOwner: string | undefined;

/** The package whose script is nearest on the call stack. */
function callingPackage(): string | undefined {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 100;
  const { stack = "" } = new Error();
  Error.stackTraceLimit = limit;
  return /:\/\/[^/]+\/(?:modules|systems)\/([\w-]+)\//.exec(stack)?.[1];
}

/** The id of the caller, if it is a guest. */
export function callingGuest(): string | undefined {
  const caller = guests.size > 0 && (fileOwner ?? callingPackage());
  return caller && guests.has(caller) ? caller : undefined;
}

/** Runs `work` as the package that owns the file at `path`. A template leaves no trace of its package on the stack. */
export function asOwnerOf<T>(path: string, work: () => T): T {
  const outer = fileOwner;
  fileOwner = /^\/?(?:modules|systems)\/([\w-]+)\//.exec(path)?.[1];
  try {
    return work();
  } finally {
    fileOwner = outer;
  }
}

/** Throws `complaint`, unless a guest is the caller: then it is a warning, given once for each `kind`. */
export function refuse(complaint: string, kind = complaint): undefined {
  const caller = callingGuest();
  if (!caller) throw new Error(complaint);
  if (!noted.has(caller + kind)) console.warn(`Guest ${caller}: ${complaint}`);
  noted.add(caller + kind);
}
