// Dice So Nice holds a message back until its dice have stopped, so what the message says must wait too.
import { dig, method } from "../../systems/index.ts";

/** Its wait never ends if the animation is lost, as in a tab that is out of sight. */
const LONGEST_ROLL = 15_000;
/** How long a roll may take to reach chat. */
const LONGEST_POST = 2000;

export const showsDice = (): boolean => !!dig(game, "dice3d");

/** Resolves when this client's dice for the message have stopped, and at once if there are none. */
export async function diceLanded(message: ChatMessage.Implementation, longest = LONGEST_ROLL): Promise<void> {
  const wait = method(dig(game, "dice3d"), "waitFor3DAnimationByMessageID", message.id);
  if (!wait) return;
  // It may hear of a new message after we do.
  await Promise.resolve();
  // Its older releases wait for ever on a message without dice.
  if (dig(message, "_dice3danimating"))
    await Promise.race([wait(), new Promise((resolve) => setTimeout(resolve, longest))]);
}

/** The same for the next roll that this user posts. */
export async function nextDiceLanded(): Promise<void> {
  if (!showsDice()) return;
  let hook = 0;
  const message = await new Promise<ChatMessage.Implementation | undefined>((resolve) => {
    hook = Hooks.on("createChatMessage", (posted) => void (posted.isAuthor && posted.isRoll && resolve(posted)));
    setTimeout(() => resolve(undefined), LONGEST_POST);
  });
  Hooks.off("createChatMessage", hook);
  if (message) await diceLanded(message);
}
