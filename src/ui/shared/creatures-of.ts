import { timelineOf, type Timeline } from "../../foundry/index.ts";

/** The ids of the creatures that these tokens are in an encounter. */
export function creaturesOf(combat: Combat.Implementation, tokens: Iterable<Token.Implementation>): string[] {
  const documents = new Set([...tokens].map(({ document }) => document));
  return combat.combatants.contents.flatMap(({ id, token }) => (token && documents.has(token) ? id! : []));
}

/** The round that was being played when the user last selected a token, and last targeted one. */
const pointedIn: { selected?: number; targeted?: number } = {};

function roundInPlay(): number | undefined {
  const view = timelineOf(game.combat)?.view;
  return view?.phase === "play" ? view.page.number : undefined;
}

export const targetedInPlay = (): boolean => pointedIn.targeted !== undefined;

/** The token that we targeted for the game system's sake, until it is released. */
let rolledAt: Token.Implementation | undefined;

export function targetForRoll(token: Token.Implementation): void {
  if (game.user.targets.size === 1 && game.user.targets.has(token)) return;
  rolledAt = token;
  token.setTarget(true, { releaseOthers: true });
}

/** Whether Roll targeted this token, and not the user. If so, it must not change anybody's aim. */
export const isForRoll = (token: Token.Implementation): boolean => token === rolledAt;

export function watchPointing(): void {
  Hooks.on("controlToken", () => void (pointedIn.selected = roundInPlay()));
  Hooks.on("targetToken", (user, token, targeted) => {
    if (user.isSelf && !targeted && isForRoll(token)) rolledAt = undefined;
    if (user.isSelf) pointedIn.targeted = roundInPlay();
  });
}

/** The user's selected and targeted creatures. In play, those left over from declaring or an earlier round do not count. */
export function pointedAt({ combat, view }: Timeline): Record<keyof typeof pointedIn, string[]> {
  const since = (round: number | undefined, tokens: Iterable<Token.Implementation>): string[] =>
    view.phase === "play" && round !== view.page.number ? [] : creaturesOf(combat, tokens);
  return {
    selected: since(pointedIn.selected, canvas?.tokens?.controlled ?? []),
    targeted: since(pointedIn.targeted, game.user.targets),
  };
}

/** Foundry's documents for these creatures, less any that have left the encounter. */
export const combatantsOf = (combat: Combat.Implementation, ids: readonly string[]): Combatant.Implementation[] =>
  ids.flatMap((id) => combat.combatants.get(id) ?? []);
