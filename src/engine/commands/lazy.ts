// Not in index.ts: the bundler would then load all that the index exports at start-up.

/** Previews try commands out, so they need most of the engine. This loads them apart from the start-up script. */
export const loadPreviewer = (): Promise<typeof import("./preview.ts")> => import("./preview.ts");
