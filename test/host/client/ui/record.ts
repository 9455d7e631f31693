/** What the interface has done that leaves no lasting mark on the page. Tests read it as the global `hostRecord`. */
export const record = {
  notifications: [] as { type: string; text: string; html: string }[],
  sounds: [] as { src: string; volume: number; loop: boolean }[],
  /** The tracker's own announcements: "startEncounter", "nextUp" and "yourTurn". */
  combatSounds: [] as string[],
  /** The actions that core took for Tab, Space and the arrows. */
  coreKeys: [] as string[],
  pans: [] as { x: number; y: number; scale: number }[],
  pings: [] as { x: number; y: number; userId: string }[],
  files: [] as { name: string; type: string; data: string }[],
  clipboard: [] as string[],
};
