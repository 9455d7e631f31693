// Keeps the map's drawing in step with the encounter in view, and with where its tokens are.
import { castings, unaimed, type FightView } from "../../engine/index.ts";
import { inFeet, say, setting, timelineOf, type Timeline } from "../../foundry/index.ts";
import { findIn, memoize, nameParts } from "../../util/index.ts";
import { eachFrame, eventsHovered, tokenInSight } from "../shared/index.ts";
import { Drawing, type Picture, type Spot } from "./drawing.ts";
import { eventLighter } from "./hover.ts";
import { aims, linesOf, timeTags, type Tag } from "./marks.ts";
import { Moves } from "./movement.ts";

/** A moving token asks for a picture in every frame, from the same view. */
const marksOf = memoize((view: FightView) => ({
  times: timeTags(view, say),
  castings: castings(view),
  aims: aims(view),
  unaimed: unaimed(view),
}));

function pictureOf(timeline: Timeline, hovered: readonly string[], moves: Moves): Picture {
  const { combat, view } = timeline;
  /** Fog does not cover what we draw, so nothing is drawn on or to a token that this user cannot see. */
  const spotOf = (who: string | null | undefined): Spot | undefined => {
    const token = tokenInSight(combat.combatants.get(who ?? ""));
    return token && { x: token.center.x, y: token.center.y, radius: Math.min(token.w, token.h) / 2 };
  };
  // Within the token, where it cannot be taken for a neighbour's, and clear of its bar and status icons.
  const onToken = (who: string, tag: Tag): Picture["tags"] => {
    const at = spotOf(who);
    // The token does not show a number that we gave it.
    const number = nameParts(findIn(view.creatures, who)?.name ?? "").tail;
    const isOurs = number && number !== nameParts(combat.combatants.get(who)?.name ?? "").tail;
    const text = isOurs ? say("BLOW.map.numbered", { number: number.replace(/[()#]/g, ""), text: tag.text }) : tag.text;
    return at ? [{ ...tag, text, key: who, x: at.x, y: at.y + at.radius / 2 }] : [];
  };
  const marks = marksOf(view);
  const pointed = setting("mapHover") ? hovered.flatMap((id) => findIn(view.page.events, id) ?? []) : [];
  const lines = [...(setting("mapLines") ? marks.aims : []), ...linesOf(pointed, "plain")];
  const tags = new Map([
    ...(setting("mapTimes") ? marks.times : []),
    ...(setting("mapMovement") ? moves.tags(timeline, say) : []),
  ]);
  for (const who of setting("mapLines") ? marks.unaimed : [])
    if (!tags.has(who)) tags.set(who, { text: say("BLOW.map.unaimed"), tone: "warning" });
  return {
    space: canvas!.grid!.size,
    lines: lines.flatMap(({ tone, ...ends }) => {
      const [from, to] = [spotOf(ends.from), spotOf(ends.to)];
      return from && to ? { from, to, tone } : [];
    }),
    rings: [...(setting("mapSpells") ? marks.castings : [])].flatMap(([who, done]) => {
      const at = spotOf(who);
      return at ? { at, done } : [];
    }),
    lit: [...new Set(pointed.flatMap(({ who, target }) => [who, target]))].flatMap((who) => spotOf(who) ?? []),
    tags: [...tags].flatMap(([who, tag]) => onToken(who, tag)),
  };
}

const movesIn = memoize((_combat: Combat.Implementation) => new Moves());

function noteMove(token: TokenDocument.Implementation, movement: TokenMovement): void {
  const { passed } = movement;
  const timeline = token.isOwner ? timelineOf(game.combat) : undefined;
  const who = timeline?.combat.combatants.find((each) => each.token === token)?.id;
  if (!timeline || !who || !Number.isFinite(passed.distance)) return;
  const feet = inFeet(passed.distance, token.parent!.grid);
  movesIn(timeline.combat).add(timeline, who, feet, movement);
}

const NOTHING: Picture = { space: 0, lines: [], rings: [], lit: [], tags: [] };

export function watchMap(): { redraw(): void } {
  const lightEventsOf = eventLighter();
  let drawing: Drawing | undefined;
  let hoveredEvents: readonly string[] = [];

  function draw(): void {
    if (!canvas?.ready) return;
    const timeline = timelineOf(game.combat);
    const picture =
      timeline && timeline.view.phase !== "setup"
        ? pictureOf(timeline, hoveredEvents, movesIn(timeline.combat))
        : NOTHING;
    if (timeline) drawing ??= new Drawing();
    drawing?.show(picture);
    const hovered = setting("mapHover") ? canvas.tokens?.hover : undefined;
    lightEventsOf(timeline?.view, hovered?.combatant?.id);
  }

  const redraw = eachFrame(() => undefined, draw);
  Hooks.on("moveToken", noteMove);
  for (const hook of ["refreshToken", "moveToken", "destroyToken", "hoverToken", "sightRefresh"] as const)
    Hooks.on(hook, redraw);
  Hooks.on("canvasTearDown", () => void (drawing = undefined));
  eventsHovered.listen((combat, events) => {
    hoveredEvents = combat === game.combat ? events : [];
    redraw();
  });
  return { redraw };
}
