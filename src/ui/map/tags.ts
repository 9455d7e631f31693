// The labels on tokens. Text is costly to make, so those that read the same are copies of one original.
import { COLOURS, INK, type Tag } from "./marks.ts";

/** A `key` names the same tag from one picture to the next. */
export type PlacedTag = Tag & { key: string; x: number; y: number };

/** Beyond this many originals, those that are not in use are destroyed. */
const MOST_KEPT = 100;

interface Original {
  ground: PIXI.Graphics;
  label: PIXI.Text;
}

const lookOf = ({ tone, text }: Tag): string => `${tone} ${text}`;

function makeOriginal({ text, tone }: Tag, space: number): Original {
  const fontSize = 0.26 * space;
  // Most tags are plain, and must not outshine the few that matter.
  const [fill, paper] = tone === "plain" ? [COLOURS.plain, INK] : [INK, COLOURS[tone]];
  const label = new PIXI.Text(text, { fontFamily: "Signika, sans-serif", fontSize, fontWeight: "600", fill });
  label.resolution = 2;
  const [width, height] = [Math.max(label.width + fontSize * 0.6, fontSize * 1.3), fontSize * 1.3];
  const ground = new PIXI.Graphics().lineStyle(0.015 * space, fill).beginFill(paper);
  ground.drawRoundedRect(-width / 2, -height / 2, width, height, height / 2).endFill();
  ground.addChild(label);
  // A long word shrinks, as far as it stays readable, to keep off its neighbours' tags.
  ground.scale.set(Math.max(0.7, Math.min(1, space / ground.width)));
  return { ground, label };
}

function copyOf({ ground, label }: Original): PIXI.Container {
  const copy = Object.assign(ground.clone(), { name: label.text, scale: ground.scale });
  copy.addChild(new PIXI.Sprite(label.texture)).anchor.set(0.5);
  return copy;
}

export class Tags {
  readonly #layer = Object.assign(new PIXI.Container(), { name: "tags" });
  /** Never shown. It holds the originals, so that they are destroyed with the scene. */
  readonly #store = Object.assign(new PIXI.Container(), { visible: false });
  readonly #originals = new Map<string, Original>();
  #copies = new Map<string, PIXI.Container>();

  constructor(parent: PIXI.Container) {
    parent.addChild(this.#layer, this.#store);
  }

  show(tags: readonly PlacedTag[], space: number): void {
    const before = this.#copies;
    this.#copies = new Map();
    for (const tag of tags) {
      const key = `${tag.key} ${lookOf(tag)}`;
      const copy = before.get(key) ?? this.#layer.addChild(copyOf(this.#originalOf(tag, space)));
      copy.position.set(tag.x, tag.y);
      this.#copies.set(key, copy);
    }
    for (const [key, copy] of before) if (!this.#copies.has(key)) copy.destroy({ children: true });
    if (this.#originals.size > MOST_KEPT) this.#keepOnly(new Set(tags.map(lookOf)));
  }

  #originalOf(tag: Tag, space: number): Original {
    const original = this.#originals.get(lookOf(tag)) ?? makeOriginal(tag, space);
    this.#originals.set(lookOf(tag), original);
    this.#store.addChild(original.ground);
    return original;
  }

  #keepOnly(looks: ReadonlySet<string>): void {
    for (const [look, { ground }] of this.#originals) {
      if (looks.has(look)) continue;
      ground.destroy({ children: true });
      this.#originals.delete(look);
    }
  }
}
