// Not in index.ts: the bundler would then load all that the index exports at start-up.

/** Loads the reader and player of fight files when first needed, with the JSON parser that only they use. */
export const loadFightFiles = async (): Promise<typeof import("./read.ts") & typeof import("./play.ts")> => ({
  ...(await import("./read.ts")),
  ...(await import("./play.ts")),
});
