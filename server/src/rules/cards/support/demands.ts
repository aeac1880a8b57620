import { isDemand, isIntelligible } from '../../../analysis/card/respell-requirements';
import type { Card } from '../../../protocol/card/card';
import { readRequirements, requirementHolders, type Demand, type Requirement } from '../../../protocol/card/security';
import { closest } from '../../../protocol/wording';
import type { Node } from '../../../source/node';
import type { Context } from '../../rule';

export interface StatedDemand extends Demand {
  readonly entry: Requirement;
  /** The same demand in the other half of a dual card, which a fix must change as well. */
  readonly twin: Demand | undefined;
}

/** Every demand of the card and its skills, once, even where both versions spell it. */
export function statedDemands(card: Card, context: Context): StatedDemand[] {
  return context.once(requirementHolders, card).flatMap((holder) => {
    const [stated = [], twins = []] = ['securityRequirements', 'security']
      .map((key) => readRequirements(holder.get(key)).entries)
      .filter((entries) => entries.length > 0);
    return stated.flatMap((entry, index) => {
      if (!isIntelligible(entry)) return [];
      const others = new Map(twins[index]?.demands.map((demand) => [demand.scheme, demand]));
      return entry.demands.filter(({ node }) => isDemand(node)).map((demand) => ({ ...demand, entry, twin: others.get(demand.scheme) }));
    });
  });
}

/** The entries that a 1.0 reader looks at. */
export function currentEntries(card: Card, context: Context): Requirement[] {
  return context.once(requirementHolders, card).flatMap((holder) => readRequirements(holder.get('securityRequirements')).entries);
}

/** Comparing every unknown name with every known one would be quadratic on a generated card. */
const MOST_CANDIDATES = 200;

export function didYouMean(name: string, candidates: readonly string[]): string | undefined {
  return candidates.length <= MOST_CANDIDATES ? closest(name, candidates) : undefined;
}

export function ownerOf(card: Card, holder: Node): 'agent' | 'skill' {
  return holder.value === card.node.value ? 'agent' : 'skill';
}
