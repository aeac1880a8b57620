import type { Card } from '../../../protocol/card/card';
import type { Node } from '../../../source/node';
import type { Json } from '../../../source/value';

/** Every key and string of a card, one a line, so that a clean card costs one search and no nodes. */
export function allText({ node }: Card): string {
  const texts: string[] = [];
  const collect = (value: Json | undefined): void => {
    if (typeof value === 'string') texts.push(value);
    else if (Array.isArray(value)) for (const item of value) collect(item);
    else if (typeof value === 'object' && value !== null) {
      for (const key of Object.keys(value)) {
        texts.push(key);
        collect(value[key]);
      }
    }
  };
  collect(node.value);
  return texts.join('\n');
}

/** Every value below a node, outermost first. */
export function descendants(node: Node): Node[] {
  const found = [node];
  for (const next of found) for (const child of next.isArray ? next.items() : next.fields()) found.push(child);
  return found.slice(1);
}
