// All that differs between Foundry 13 and 14. The type package describes 13, so 14's members are declared here.

export const isV14 = (): boolean => game.release.generation >= 14;

interface EffectRegistry {
  refresh(event: string, context: { combat: Combat.Implementation }): Promise<void>;
}

/** Lets effects expire as core would at this point of a turn or round. In 13, core expires nothing. */
export async function expireEffects(
  event: "turnStart" | "turnEnd" | "roundStart" | "roundEnd",
  combat: Combat.Implementation,
): Promise<void> {
  if (!isV14()) return;
  // `ActiveEffect.registry` is new in 14.
  const { registry } = ActiveEffect as typeof ActiveEffect & { registry?: EffectRegistry };
  await registry?.refresh(event, { combat });
}

export interface MenuEntry {
  /** A `lang` key. */
  label: string;
  /** Font Awesome classes. */
  icon: string;
  visible(target: HTMLElement): boolean;
  onClick(target: HTMLElement): unknown;
}

/** A context menu's entry, in the shape that this generation reads. */
export function menuEntry({ label, icon, visible, onClick }: MenuEntry): ContextMenu.Entry<HTMLElement> {
  const shared = { icon: `<i class="${icon}"></i>` };
  if (!isV14()) return { ...shared, name: label, condition: visible, callback: (target) => void onClick(target) };
  // 14 renamed the keys, and passes the event first.
  const entry = { ...shared, label, visible, onClick: (_event: Event, target: HTMLElement) => onClick(target) };
  return entry as unknown as ContextMenu.Entry<HTMLElement>;
}
