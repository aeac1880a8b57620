import type { Step } from '../../protocol/chain/steps';
import type { Call } from '.';
import { judge, type Verdict } from './judge';
import { present, type Token } from './token';
import { scopesByToken, type Block } from './trace';

/**
 * The additions that carry the missing scopes down to a call, none of which can be done without. At a map, the scope
 * is exchanged for itself. Undefined when a map never receives it: only the author knows what should yield it.
 */
export function carryThrough(call: Call): Block[] | undefined {
  const blocks = call.losses.flatMap(({ blamed, alsoBlocking }) => [blamed, ...alsoBlocking]);
  const byToken = scopesByToken(blocks.filter(({ token, scope }) => token.step.kind !== 'map' || token.source?.mayHave(scope)));
  const verdictNow = (): Verdict => judge(call.terms, widened(call.token, byToken)).verdict;
  const best = verdictNow();
  if (best === 'unmet') return undefined;

  // One input of a map can yield several scopes, and the scopes of one list can meet another entry of the other.
  const additions = [...byToken].flatMap(([token, scopes]) => [...scopes].map((scope) => ({ token, scope })));
  const isNeeded = ({ token, scope }: Block) => {
    byToken.get(token)?.delete(scope);
    if (verdictNow() === best) return false;
    byToken.get(token)?.add(scope);
    return true;
  };
  return additions.reverse().filter(isNeeded).reverse();
}

function widened(token: Token, additions: ReadonlyMap<Token, ReadonlySet<string>>): Token {
  const added = additions.get(token);
  const source = token.source && widened(token.source, additions);
  return !added && source === token.source ? token : present(withScopes(token.step, [...(added ?? [])]), token.maker, source);
}

function withScopes(step: Step, added: readonly string[]): Step {
  if ('scopes' in step) return { ...step, scopes: new Set([...step.scopes, ...added]) };
  if (step.kind !== 'map') return step;
  const outputsOf = new Map(step.outputsOf);
  for (const scope of added) outputsOf.set(scope, [...(outputsOf.get(scope) ?? []), scope]);
  return { ...step, outputsOf };
}
