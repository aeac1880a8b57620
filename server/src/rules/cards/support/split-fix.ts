import { REQUIREMENT_FIELDS, respellList } from '../../../analysis/card/respell-requirements';
import { planSplits, splitScheme } from '../../../analysis/card/split-flows';
import type { Card } from '../../../protocol/card/card';
import { requirementHolders, type Scheme } from '../../../protocol/card/security';
import type { NodeChange } from '../../../source/changes';
import type { Context, Fix } from '../../rule';

/** One scheme a flow, and one entry a scheme, in every list that names it. Undefined for a scheme with one flow. */
export function splitFix(card: Card, scheme: Scheme, context: Context, then?: (flow: string) => NodeChange[]): Fix | undefined {
  const split = context.once(planSplits, card).get(scheme.name);
  if (!split) return undefined;
  const splits = new Map([[scheme.name, split]]);
  const lists = context.once(requirementHolders, card).flatMap((holder) => Object.values(REQUIREMENT_FIELDS).map((key) => holder.get(key)));
  return {
    title: 'Split into one scheme for each flow',
    applicability: 'unsafe',
    changes: [...splitScheme(split, then), ...lists.flatMap((list) => respellList(list, undefined, splits))],
  };
}
