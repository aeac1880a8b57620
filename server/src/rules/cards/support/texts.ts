import type { Card } from '../../../protocol/card/card';
import type { Node } from '../../../source/node';
import type { Json, Key } from '../../../source/value';

/** The values of a card for which the test holds. Only those get a node, since a card has many and nearly all are fine. */
export function valuesWhere({ node }: Card, test: (value: Json, key: Key) => boolean): Node[] {
  const found: Node[] = [];
  const path: Key[] = [];
  const visit = (value: Json | undefined, key: Key): void => {
    if (value === undefined) return;
    path.push(key);
    if (test(value, key)) found.push(node.at(path));
    visitMembers(value);
    path.pop();
  };
  const visitMembers = (value: Json | undefined): void => {
    if (Array.isArray(value)) value.forEach(visit);
    else if (typeof value === 'object' && value !== null) for (const key of Object.keys(value)) visit(value[key], key);
  };
  visitMembers(node.value);
  return found;
}
