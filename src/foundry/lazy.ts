// These bring much of the engine with them, so code that runs at start-up loads them when first needed.
export const loadTransfer = (): Promise<typeof import("./transfer.ts")> => import("./transfer.ts");
export const loadDiagnostics = (): Promise<typeof import("./diagnostics.ts")> => import("./diagnostics.ts");
