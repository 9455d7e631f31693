// What the tracker shows while creatures declare.
import { isIn, willAct, type CreatureView, type SideView } from "../../engine/index.ts";
import { common, findIn, idsOf, own } from "../../util/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { chipsFor, type Chip } from "../conditions/index.ts";
import { portraitOf, template } from "../shared/index.ts";
import { groupName, groupsOf, summary } from "./creatures.ts";
import { dieField, surpriseOf, type Surprise } from "./dice.ts";
import { sameAgain } from "./quick-picks.ts";
import { isChoosing } from "./presence.ts";

/** A longer list waits behind "Show all". */
const MOST_ROWS = 20;

/** The groups and long lists that this user has opened. */
export const unfolded = new Set<string>();

function rowOf(timeline: Timeline, scope: string, creature: CreatureView) {
  const { view, combat } = timeline;
  const { id, name, mine, played, ready, out } = creature;
  const active = willAct(creature);
  const declared = own(view.page.declared, id);
  const said = declared && summary(declared, creature, view);
  const mayDeclare = active && (view.gm || mine);
  const last = mayDeclare && mine && !ready && sameAgain(timeline, creature);
  const target = active ? findIn(view.creatures, declared?.target) : undefined;
  const waiting = said ? say("BLOW.declare.stands", { deed: said }) : say("BLOW.declare.missing");
  const spell = findIn(view.page.events, creature.casting);
  const casting = spell && say("BLOW.declare.casting", { spell: words.what(spell) });
  const made = said && casting ? say("BLOW.declare.then", { first: casting, deed: said }) : said;
  // One who casts all round is ready with nothing declared, and does not make the attack that stands.
  const busy = spell && (spell.round > view.page.number || spell.at > view.page.length);
  return {
    ...{ id, name, mayDeclare, rowId: `${scope}-declare-${id}`, portrait: portraitOf(timeline, id) },
    detail: !active
      ? words.out(out)
      : busy
        ? casting
        : ready
          ? (made ?? say("BLOW.declare.declared"))
          : (casting ?? waiting),
    warning: target && !isIn(target) && say("BLOW.ruling.targetOut", { name: target.name }),
    conditions: chipsFor(timeline, [id]),
    hidden: creature.hidden || declared?.secret,
    ready: active && ready,
    missing: active && !ready && played && !spell,
    choosing: active && !ready && isChoosing(combat, id),
    last: last && say("BLOW.declare.sameAs", { name, deed: summary(last, creature, view) }),
    die: mayDeclare && view.page.rules.dice?.by === "combatant" && dieField(timeline, scope, id, name),
  };
}

function groupOf(timeline: Timeline, scope: string, group: CreatureView[]) {
  const { view, combat } = timeline;
  const first = group[0]!;
  const key = `${combat.id}-${first.side}-${first.squad ?? ""}-${first.like}-${willAct(first)}`;
  const open = unfolded.has(key);
  const active = group.filter(willAct);
  const ready = active.filter((each) => each.ready).length;
  const said = common(active, (each) => {
    const declared = own(view.page.declared, each.id);
    return declared && summary(declared, each, view, true);
  });
  const reason = common(group, ({ out }) => out) ?? "";
  const count = willAct(first) ? say("BLOW.declare.readyCount", { ready, count: active.length }) : words.out(reason);
  return {
    ...{ key, open, group: true, id: first.id, name: groupName(group), count: active.length },
    rowId: `${scope}-group-${encodeURIComponent(key)}`,
    portrait: portraitOf(timeline, first.id, group.length),
    detail: said ? (ready > 0 ? said : say("BLOW.declare.stands", { deed: said })) : count,
    opens: view.gm && active.length > 0,
    conditions: chipsFor(timeline, idsOf(group)),
    hidden: group.some(({ hidden }) => hidden),
    ready: ready > 0 && ready === active.length,
    declaresAll: view.gm && ready < active.length,
    rows: open && group.map((creature) => rowOf(timeline, scope, creature)),
  };
}

function sideOf(timeline: Timeline, scope: string, side: SideView) {
  const key = `${timeline.combat.id}-${side.id}`;
  const active = side.members.filter(willAct);
  const groups = [...groupsOf(active), ...groupsOf(side.members.filter((each) => !willAct(each)))];
  const shown = groups.filter(([first], i) => i < MOST_ROWS || first!.mine || unfolded.has(key));
  return {
    ...{ key, name: words.side(side), friendly: side.friendly, more: groups.length - shown.length },
    count: say("BLOW.declare.readyCount", { ready: active.filter(({ ready }) => ready).length, count: active.length }),
    entries: shown.map((group) =>
      group.length > 1 ? groupOf(timeline, scope, group) : rowOf(timeline, scope, group[0]!),
    ),
  };
}

const BODY = template<{ gm: boolean; conditions: Chip[]; sides: ReturnType<typeof sideOf>[] }>("declare/section");
const FOOT = template<Surprise>("declare/surprise");

/** What the tracker shows before the start and during declarations: a scrolling `body`, and a fixed `foot` with the surprise dice. */
export function declaringSection(timeline: Timeline, scope: string): { body: string; foot: string } {
  const { gm, sides } = timeline.view;
  // Whether an enemy is ready is not known.
  const known = sides
    .map((side) => ({ ...side, members: side.members.filter(({ ready }) => ready !== undefined) }))
    .filter(({ members }) => members.length > 0);
  // The foes are the GM's to declare for.
  if (gm) known.sort((a, b) => Number(a.friendly) - Number(b.friendly));
  const surprise = surpriseOf(timeline, scope);
  return {
    body: BODY({
      gm,
      conditions: chipsFor(timeline, [null]),
      sides: known.map((side) => sideOf(timeline, scope, side)),
    }),
    foot: surprise ? FOOT(surprise) : "",
  };
}
