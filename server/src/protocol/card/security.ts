import type { Node } from '../../source/node';
import type { Card } from './card';

/** The kinds of scheme by their 0.3 `type`, each with the field that wraps it in 1.0. */
export const SCHEME_WRAPPERS = {
  apiKey: 'apiKeySecurityScheme',
  http: 'httpAuthSecurityScheme',
  oauth2: 'oauth2SecurityScheme',
  openIdConnect: 'openIdConnectSecurityScheme',
  mutualTLS: 'mtlsSecurityScheme',
} as const;

export type SchemeType = keyof typeof SCHEME_WRAPPERS;
const SCHEME_TYPES = Object.keys(SCHEME_WRAPPERS) as SchemeType[];

export interface Scheme {
  readonly name: string;
  /** The field of `securitySchemes`. */
  readonly node: Node;
  /** Undefined when the scheme does not say what kind it is. */
  readonly type: SchemeType | undefined;
  /** The object that holds the fields of that kind, in whichever form it is written. */
  readonly body: Node;
}

/** One scheme of a requirement, with the scopes wanted from it. */
export interface Demand {
  readonly scheme: string;
  /** The field named for the scheme. */
  readonly node: Node;
  readonly scopes: readonly Node[];
}

/** One entry of a requirement list. All of its demands must be met. */
export interface Requirement {
  readonly node: Node;
  readonly demands: readonly Demand[];
}

/** Met when any one entry is, or when it has none. */
export interface RequirementList {
  readonly node: Node;
  readonly entries: readonly Requirement[];
}

export function schemesOf(card: Card): Scheme[] {
  return card.node.get('securitySchemes').fields().map(readScheme);
}

function readScheme(node: Node): Scheme {
  const inMemory = node.get('scheme');
  for (const type of SCHEME_TYPES) {
    const wrapper = SCHEME_WRAPPERS[type];
    if (node.get(wrapper).isSet) return { name: node.name, node, type, body: node.get(wrapper) };
    if (inMemory.get('$case').value === wrapper) return { name: node.name, node, type, body: inMemory.get('value') };
  }
  return { name: node.name, node, type: SCHEME_TYPES.find((type) => type === node.get('type').value), body: node };
}

/** What the author of a card or skill meant to demand, in the spelling of either version. */
export function requirementsOf(cardOrSkill: Node): RequirementList {
  const current = cardOrSkill.get('securityRequirements');
  const legacy = cardOrSkill.get('security');
  return readRequirements(current.isSet || !legacy.isSet ? current : legacy);
}

export function readRequirements(node: Node): RequirementList {
  return { node, entries: node.items().map((entry) => ({ node: entry, demands: demandsOf(entry) })) };
}

function demandsOf(entry: Node): Demand[] {
  // In 0.3 a scheme may itself be named "schemes", and then its value is a list.
  const wrapper = entry.get('schemes');
  return (wrapper.exists && !wrapper.isArray ? wrapper : entry).fields().map((node) => ({
    scheme: node.name,
    node,
    scopes: (node.isArray ? node : node.get('list')).items().filter((scope) => scope.string !== undefined),
  }));
}
