export interface StatusEffect {
  id: string;
  name: string;
  img: string;
  /** False keeps it off the token HUD's palette. */
  hud?: boolean;
}

/** For each of core's ids, the end of its lang key and the name of its icon. */
const CORE_STATUSES = {
  dead: ["Dead", "skull"],
  unconscious: ["Unconscious", "unconscious"],
  sleep: ["Asleep", "sleep"],
  stun: ["Stunned", "daze"],
  prone: ["Prone", "falling"],
  restrain: ["Restrained", "net"],
  paralysis: ["Paralysis", "paralysis"],
  fly: ["Flying", "wing"],
  blind: ["Blind", "blind"],
  deaf: ["Deaf", "deaf"],
  silence: ["Silenced", "silenced"],
  fear: ["Fear", "terror"],
  burning: ["Burning", "fire"],
  frozen: ["Frozen", "frozen"],
  shock: ["Shocked", "lightning"],
  corrode: ["Corrode", "acid"],
  bleeding: ["Bleeding", "blood"],
  disease: ["Disease", "biohazard"],
  poison: ["Poison", "poison"],
  curse: ["Cursed", "sun"],
  regen: ["Regen", "regen"],
  degen: ["Degen", "degen"],
  hover: ["Hover", "wingfoot"],
  burrow: ["Burrow", "mole"],
  upgrade: ["Upgrade", "upgrade"],
  downgrade: ["Downgrade", "downgrade"],
  invisible: ["Invisible", "invisible"],
  target: ["Target", "target"],
  eye: ["Marked", "eye"],
  bless: ["Blessed", "angel"],
  fireShield: ["FireShield", "fire-shield"],
  coldShield: ["IceShield", "ice-shield"],
  magicShield: ["MagicShield", "mage-shield"],
  holyShield: ["HolyShield", "holy-shield"],
};

export const SPECIAL_STATUSES = {
  DEFEATED: "dead",
  INVISIBLE: "invisible",
  BLIND: "blind",
  BURROW: "burrow",
  HOVER: "hover",
  FLY: "fly",
};

export const coreStatuses = (): StatusEffect[] =>
  Object.entries(CORE_STATUSES).map(([id, [word, icon]]) => ({
    id,
    name: `EFFECT.Status${word}`,
    img: `icons/svg/${icon}.svg`,
  }));
