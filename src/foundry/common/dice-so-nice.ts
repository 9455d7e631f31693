// Dice So Nice holds a message back while its dice roll, so what the message says must wait too.
import { dig, method } from "../../systems/index.ts";

/** Its wait never ends if the animation is lost, as in a tab that is out of sight. */
const LONGEST_ROLL = 15_000;

/** Resolves when this client's dice for the message have stopped, and at once if there are none. */
export async function diceLanded(messageId: string): Promise<void> {
  const wait = method(dig(game, "dice3d"), "waitFor3DAnimationByMessageID", messageId);
  if (!wait) return;
  // It may hear of a new message after we do.
  await Promise.resolve();
  await Promise.race([wait(), new Promise((resolve) => setTimeout(resolve, LONGEST_ROLL))]);
}
