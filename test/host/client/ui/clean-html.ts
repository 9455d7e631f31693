import { parseHTML } from "./dom.ts";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const TAGS = words(`a abbr article aside b blockquote br button caption code col colgroup datalist dd del details div dl
  dt em fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr i img input ins kbd label legend li mark meter
  nav ol optgroup option output p pre progress s section select small span strong sub summary sup table tbody td textarea
  tfoot th thead time tr u ul`);

const ATTRIBUTES =
  words(`alt autofocus checked class cols colspan dir disabled for height hidden href id inert label lang
  list max maxlength min multiple name open placeholder readonly required role rows rowspan scope selected src step style
  tabindex title type value width`);

function isAllowed({ name, value }: Attr): boolean {
  if (name === "href" || name === "src") return !/^javascript:/i.test(value.replace(/\s/g, ""));
  return ATTRIBUTES.has(name) || /^(data|aria)-/.test(name);
}

/** Drops scripts and handlers but keeps ordinary markup, so that an unescaped name shows up as the fault it is. */
export function cleanHTML(html: string): string {
  const fragment = parseHTML(html);
  for (const node of fragment.querySelectorAll("*")) {
    if (!TAGS.has(node.localName)) node.remove();
    for (const attribute of [...node.attributes]) if (!isAllowed(attribute)) node.removeAttribute(attribute.name);
  }
  const holder = fragment.ownerDocument.createElement("div");
  holder.append(fragment);
  return holder.innerHTML;
}
