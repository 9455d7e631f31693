// A fight that is played through its stored form, as the command processor plays it, but without Foundry.
import { perform } from "../../src/engine/index.ts";
import * as history from "../../src/history/index.ts";

export const asJson = (value) => JSON.parse(JSON.stringify(value));

/** The flags once Foundry has stored the changes. */
export function merged(flags, changes) {
  const result = { ...flags };
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) delete result[key];
    else result[key] = typeof value === "object" ? merged(flags?.[key], value) : value;
  }
  return result;
}

export class StoredFight {
  static of(fight, sealer?) {
    return new StoredFight(
      history.firstFlags({ fight, notified: { round: 0, keys: [] }, origin: "test" }),
      undefined,
      sealer,
    );
  }

  /** `sealer` makes one for each reading of the flags. */
  constructor(flags, tab?, sealer?) {
    this.sealer = sealer;
    this.tab = tab;
    this.flags = asJson(flags);
    this.reload();
  }

  get fight() {
    return this.journal.head.value.fight;
  }

  reload() {
    this.journal = new history.Journal(this.flags, undefined, this.sealer?.());
  }

  /** Merges the change into the flags as Foundry would, and follows them as every client does. */
  write(change, marks?) {
    const { journal, flags } = this;
    const version = history.nextVersion(journal, change, { ...journal.head.value, fight: change.fight });
    this.lastWrite = asJson(journal.changesFor(version, flags, this.tab, marks));
    this.flags = merged(flags, this.lastWrite);
    if (flags.format !== history.FORMAT) this.reload();
    else if (!journal.catchUp(this.flags)) throw new Error("The journal could not follow its own write.");
  }

  #changeFor(command) {
    const { journal } = this;
    if (["undo", "redo", "back", "backRound"].includes(command.type)) return history[command.type](journal);
    return (
      history.forwardAgain(journal, command) ??
      history.commandChange(journal, command, perform(history.withCarriedOver(journal), command))
    );
  }

  /** Each command may be given as its type alone. Gives the fight after the last, and throws a refusal. */
  send(...commands) {
    for (const command of commands) {
      const change = this.#changeFor(typeof command === "string" ? { type: command } : command);
      if (change) this.write(change);
    }
    return this.fight;
  }
}
