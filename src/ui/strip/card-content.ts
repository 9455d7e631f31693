import type { Optional } from "../shared/index.ts";
import type { Figure } from "./figures.ts";

/** The "+3 more" at the end of a card. */
type More = Optional<{ count: number; said: string }>;

/** The viewer's own event, with its buttons. */
interface Own {
  event: string;
  figure: Figure;
  title: string;
  deed: string;
  aim?: string;
  holds: boolean;
  engages: boolean;
  disengages: boolean;
  rolls: boolean;
  tight: boolean;
  cost: Optional<{ usual: number | string; wrong: boolean; outcome: string }>;
}

/** What the table is waiting for. */
interface Notice {
  title: string;
  detail?: string;
  people?: (Pick<Figure, "creature" | "portrait" | "short" | "said"> & { ready?: boolean })[];
  more?: More;
  declares?: boolean;
  waited?: boolean;
}

/** The context of `templates/strip/card.hbs`. Each kind of card fills in its own part. */
export interface CardContent {
  past?: { figures: Figure[] };
  held?: { blows: { event: string; figure: Figure; acts: boolean; said: string }[]; named: boolean; more: More };
  now?: { event: string; figure: Figure; retargets: boolean };
  own?: Own;
  notice?: Notice;
  full?: Figure;
  chips?: Figure[];
  more?: More;
  summary?: { count: number; word: string };
  beside?: boolean;
  isOwn?: boolean;
}
