import type { Node } from '../../source/node';
import { addressOf, type Address } from './address';
import type { Card } from './card';
import { flowsIn } from './flows';
import { interfacesOf, type Interface } from './interfaces';
import { bodiesOf, schemesOf } from './security';

/** A URL that a card holds. */
export interface UrlPlace {
  readonly node: Node;
  readonly text: string;
  readonly address: Address | undefined;
  /** Clients call an `endpoint`, get credentials from an `authority`, and show a `link` to people. */
  readonly role: 'endpoint' | 'authority' | 'link';
  readonly interface?: Interface;
}

const SCHEME_URLS = ['openIdConnectUrl', 'oauth2MetadataUrl'];
const FLOW_URLS = ['authorizationUrl', 'tokenUrl', 'refreshUrl', 'deviceAuthorizationUrl'];

export function urlsOf(card: Card): UrlPlace[] {
  const authorities = schemesOf(card)
    .flatMap(bodiesOf)
    .flatMap((body) => [
      ...SCHEME_URLS.map((key) => body.get(key)),
      ...flowsIn(body).flatMap((flow) => FLOW_URLS.map((key) => flow.node.get(key))),
    ]);
  const links = [card.node.get('provider').get('url'), card.node.get('documentationUrl'), card.node.get('iconUrl')];
  return [
    ...interfacesOf(card).flatMap((entry) => placeAt(entry.url, 'endpoint').map((place) => ({ ...place, interface: entry }))),
    ...authorities.flatMap((node) => placeAt(node, 'authority')),
    ...links.flatMap((node) => placeAt(node, 'link')),
  ];
}

function placeAt(node: Node, role: UrlPlace['role']): UrlPlace[] {
  return node.string === undefined ? [] : [{ node, role, text: node.string, address: addressOf(node.string) }];
}
