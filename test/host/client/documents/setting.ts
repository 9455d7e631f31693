import type { Data } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import { game } from "../runtime.ts";
import { ClientDocument, type Options } from "./document.ts";

export class Setting extends ClientDocument {
  static override documentName: DocumentName = "Setting";

  declare key: string;
  declare user: string | null;
  declare value: unknown;

  protected override _configure(): void {
    // A setting is read from `init` on, before documents prepare their data, so its value is parsed as it is assigned.
    let parsed: unknown;
    Object.defineProperty(this, "value", {
      get: () => parsed,
      set: (json: string | null) => (parsed = JSON.parse(json ?? "null")),
    });
  }

  override _onCreate(_data: Data, options: Options, userId: string): void {
    announce(this, options, userId);
  }

  override _onUpdate(_changed: Data, options: Options, userId: string): void {
    announce(this, options, userId);
  }
}

function announce({ key, user, value }: Setting, options: Options, userId: string): void {
  if (user === null || user === game.userId) game.settings.settings.get(key)?.onChange?.(value, options, userId);
}
