// What each pretended game system puts in chat when a weapon or spell is used, in the real system's shape.
import type { Item } from "../../../test/host/client/documents/item.ts";
import type { TokenDocument } from "../../../test/host/client/documents/token.ts";
import type { Data } from "../../../test/host/common/objects.ts";

/** Every creature is hit by this roll or better. */
export const ARMOUR = 11;

export interface Deed {
  item: Item;
  /** The item's name, safe as markup. */
  name: string;
  target?: TokenDocument;
  hit: boolean;
}

interface Messages {
  /** The item's own card. A weapon has one only under `cardFirst`. */
  card?(deed: Deed): Data;
  cardFirst?: true;
  attack(deed: Deed): Data;
}

const oseCard = ({ item }: Deed, inside: string): string =>
  `<div class="ose chat-card item-card" data-actor-id="${item.actor?.id}" data-item-id="${item.id}">${inside}</div>`;

const ose: Messages = {
  card: (deed) => ({ content: oseCard(deed, deed.name) }),
  attack(deed) {
    const { item, target, hit } = deed;
    const against = target ? `<div class="chat-target" data-id="${target.uuid}"></div>` : "";
    const result = hit || !target ? `<div class="damage-roll">Hit</div>` : "Miss";
    return { flags: { ose: { roll: "attack", itemId: item.id } }, content: oseCard(deed, against + result) };
  },
};

const adnd2eCard = (kind: string, inside: string): string => `<div class="adnd2e chat-card ${kind}">${inside}</div>`;

const dnd5eFlags = ({ item, target }: Deed): Data => ({
  item: { type: item.type, id: item.id, uuid: item.uuid },
  targets: target ? [{ name: target.name, uuid: target.actor?.uuid, ac: ARMOUR }] : [],
});

const pf2eOrigin = ({ item }: Deed): Data => ({ actor: item.actor?.uuid, type: item.type, uuid: item.uuid });

export const MESSAGES: Record<string, Messages> = {
  ars: { attack: () => ({}) },
  ose,
  "ose-dev": ose,
  hyp3e: {
    card: ({ name }) => ({ flavor: `<h3>Spell: ${name}</h3>` }),
    attack: ({ name, target, hit }) => ({
      flavor: `${name}${target ? " vs. its target" : ""}...<br /><b>${hit ? "Hits AC 9!" : "Misses AC 9."}</b>`,
    }),
  },
  adnd2e: {
    card: ({ name }) => ({ content: adnd2eCard("cast-roll", `<h3>The caster — ${name} (Level 1)</h3>`) }),
    attack: ({ item, hit }) => {
      const onHit = hit ? { weaponItemId: item.id, actorUuid: item.actor?.uuid } : {};
      const content = adnd2eCard(
        "attack-roll",
        hit ? `<p class="result hit">Hit</p>` : `<p class="result miss">Miss</p>`,
      );
      return item.actor?.type === "creature" ? { content } : { flags: { adnd2e: { card: "attack", ...onHit } } };
    },
  },
  dnd5e: {
    cardFirst: true,
    card: (deed) => ({ type: "usage", flags: { dnd5e: dnd5eFlags(deed) } }),
    attack: (deed) => ({ flags: { dnd5e: { ...dnd5eFlags(deed), roll: { type: "attack" } } } }),
  },
  pf2e: {
    card: (deed) => ({ flags: { pf2e: { origin: pf2eOrigin(deed), context: { type: "spell-cast" } } } }),
    attack(deed) {
      const { target, hit } = deed;
      const aim = target ? { actor: target.actor?.uuid, token: target.uuid } : null;
      const outcome = aim && (hit ? "success" : "failure");
      const context = { type: "attack-roll", target: aim, isReroll: false, outcome };
      return { flags: { pf2e: { origin: pf2eOrigin(deed), context } } };
    },
  },
};
