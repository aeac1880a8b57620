import { analyseChain, type Call } from '../../analysis/delegation';
import { carryThrough } from '../../analysis/delegation/carry';
import { quoteSome } from '../../analysis/delegation/wording';
import type { ChainFile } from '../../protocol/subject';
import { count } from '../../protocol/wording';
import { insert } from '../../source/changes';
import type { Context, Fix } from '../rule';

export function remediesFor(call: Call, chain: ChainFile, context: Context): Fix[] {
  context.once(analyseChain, chain);
  return carryFixes(call);
}

function carryFixes(call: Call): Fix[] {
  const additions = carryThrough(call);
  if (!additions) return [];
  const changes = additions.flatMap(({ token: { step }, scope }) =>
    step.kind === 'map' ? [insert(step.table.get(scope), scope)] : 'list' in step ? [insert(step.list, scope)] : [],
  );
  const steps = new Set(additions.map(({ token }) => token)).size;
  const scopes = quoteSome([...new Set(additions.map(({ scope }) => scope))]);
  return [{ title: `Carry ${scopes} through${steps > 1 ? ` ${count(steps, 'step')}` : ''}`, applicability: 'manual', changes }];
}
