import { pointerOf } from '../../source/value';
import type { Card } from '../card/card';
import type { Subject } from '../subject';
import { faultsOf, type Fault } from './faults';
import { shapeAt, type Typed } from './shapes';

/** The values of a subject that our schemas describe. A dual card is there once for each version. */
export function typedValuesOf(subject: Subject): readonly Typed[] {
  switch (subject.kind) {
    case 'card': {
      const versions = subject.version === 'dual' ? (['1.0', '0.3'] as const) : [subject.version];
      return versions.map((version) => ({ node: subject.node, schema: `a2a-${version}`, type: 'AgentCard' }));
    }
    case 'traffic':
      return subject.transmissions.flatMap(({ typed }) => typed);
    case 'chain':
      return [{ node: subject.node, schema: 'chain', type: 'Chain' }];
    case 'config':
      return [{ node: subject.node, schema: 'config', type: 'Config' }];
  }
}

export function structuralFaults(subject: Subject): Fault[] {
  const typed = typedValuesOf(subject);
  const faults = typed.flatMap(faultsOf);
  if (subject.kind !== 'card') return faults;
  return subject.version === 'dual' ? mergeVersions(faults, typed) : faults.filter((fault) => !isAllowedIn02(fault, subject));
}

/** Cards of 0.2 had no `protocolVersion`, and are otherwise read as 0.3. */
function isAllowedIn02({ kind, node }: Fault, card: Card): boolean {
  return kind === 'missing' && node.key === 'protocolVersion' && node.parent === card.node && !card.versionIsGiven;
}

function mergeVersions(faults: readonly Fault[], versions: readonly Typed[]): Fault[] {
  const byPlace = new Map<string, Fault>();
  for (const fault of faults) {
    const { kind, node } = fault;
    if (kind === 'unknown' && versions.some((typed) => shapeAt(typed, node))) continue;
    // A scheme in its 0.3 form alone is what the SDKs serve to 0.3 clients.
    if (kind === 'no-choice' && node.parent?.key === 'securitySchemes' && node.get('type').exists) continue;
    const place = pointerOf(node.path);
    if (!byPlace.has(place)) byPlace.set(place, fault);
  }
  return [...byPlace.values()];
}
