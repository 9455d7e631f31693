import { ui } from "../runtime.ts";
import type { Notifications } from "./notifications.ts";
import type { ChatLog } from "./sidebar/chat-log.ts";
import type { CombatTracker } from "./sidebar/combat-tracker.ts";
import type { Settings } from "./sidebar/settings-tab.ts";
import type { Sidebar } from "./sidebar/sidebar.ts";

interface Views {
  notifications: Notifications;
  sidebar: Sidebar;
  chat: ChatLog;
  combat: CombatTracker;
  settings: Settings;
}

/** The `ui` global, with its members' types. They exist once the interface has started. */
export const views = ui as typeof ui & Views;
