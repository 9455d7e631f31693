import type { Tab, TabsOptions } from "./types.ts";

export type PreparedTabs = Record<string, Tab & { group: string; active: boolean }>;

export function prepareTabs({ tabs, labelPrefix }: TabsOptions, group: string, current: string | null): PreparedTabs {
  const prepare = (tab: Tab): PreparedTabs[string] => {
    const active = tab.id === current;
    const cssClass = [tab.cssClass, active && "active"].filter(Boolean).join(" ");
    return { group, active, label: labelPrefix && `${labelPrefix}.${tab.id}`, ...tab, cssClass };
  };
  return Object.fromEntries(tabs.map((tab) => [tab.id, prepare(tab)]));
}

export function showTab(content: HTMLElement, tab: string, group: string): void {
  if (!content.querySelector(`.tabs [data-group="${group}"][data-tab="${tab}"]`)) {
    throw new Error(`There is no tab "${tab}" in the group "${group}".`);
  }
  const members = `.tabs [data-group="${group}"], .tab[data-group="${group}"]`;
  for (const member of content.querySelectorAll<HTMLElement>(members)) {
    const active = member.classList.toggle("active", member.dataset.tab === tab);
    if (member.localName === "button") member.setAttribute("aria-pressed", String(active));
  }
}
