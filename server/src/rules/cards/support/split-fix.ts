import { REQUIREMENT_FIELDS, respellList, respellRequirements } from '../../../analysis/card/respell-requirements';
import { planSplits, splitScheme } from '../../../analysis/card/split-flows';
import type { Card } from '../../../protocol/card/card';
import { requirementHolders, type Scheme } from '../../../protocol/card/security';
import type { NodeChange } from '../../../source/changes';
import type { Node } from '../../../source/node';
import type { Context, Fix } from '../../rule';
import { spellingOf } from './readers';

/** One scheme a flow, and one entry a scheme, in every list that names it. Undefined for a scheme with one flow. */
export function splitFix(card: Card, scheme: Scheme, context: Context, then?: (flow: string) => NodeChange[]): Fix | undefined {
  const split = context.once(planSplits, card).get(scheme.name);
  if (!split) return undefined;
  const splits = new Map([[scheme.name, split]]);
  // Writing the missing half of a dual card here keeps the fix that would copy it unsplit from running in the same pass.
  const rewrite = (holder: Node) =>
    spellingOf(card) === 'dual'
      ? respellRequirements(holder, 'dual', splits)
      : Object.values(REQUIREMENT_FIELDS).flatMap((key) => respellList(holder.get(key), undefined, splits));
  return {
    title: 'Split into one scheme for each flow',
    applicability: 'unsafe',
    changes: [...splitScheme(split, then), ...context.once(requirementHolders, card).flatMap(rewrite)],
  };
}
