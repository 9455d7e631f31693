import type { Data } from "../common/objects.ts";

/** The global `standIn`: what a test may set or look at. Foundry has nothing like it. */
export const standIn = {
  /** Results for the next dice, first die first. */
  dice: [] as number[],
  /** Each region event that this client has triggered. */
  regionEvents: [] as Data[],
  /** Each callback that the fake system has received on this client. */
  systemCalls: [] as Data[],
  /** Set by the harness, so that its tabs compile each template once between them. */
  sharedTemplate: undefined as ((text: string, precompile: () => string) => TemplateSpecification) | undefined,
  /** Settles when start-up has ended. */
  started: undefined as Promise<void> | undefined,
};
