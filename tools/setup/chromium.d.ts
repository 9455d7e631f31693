// The script is plain JavaScript, because it runs before anything is installed.
export function findChromium(env?: NodeJS.ProcessEnv): string | undefined;
