import { Node } from '../../source/node';
import type { Source } from '../../source/source';
import type { Dialect, Version } from '../versions';
import { Evidence } from './dialect';
import { envelopeOf, type Envelope } from './envelope';
import type { Traffic, Transmission } from './traffic';
import { typesOfEnvelope } from './typing';

export interface FoundTraffic {
  readonly traffic: Traffic;
  /** Cards that were sent as answers. */
  readonly cards: readonly Node[];
}

/** Undefined unless something in the source is certainly A2A traffic. */
export function findTraffic(source: Source, given?: Version): FoundTraffic | undefined {
  const values = source.entries.flatMap(({ body, head }) => {
    const root = body && Node.root(body);
    return (root?.isArray ? root.items() : root ? [root] : []).map((node) => ({ node, head: head && Node.root(head) }));
  });
  const found = values.flatMap(({ node, head }) => {
    const envelope = envelopeOf(node);
    return envelope ? [{ envelope, head, dialect: dialectOf(envelope) }] : [];
  });
  if (!found.some(({ envelope }) => envelope.isCertain)) return undefined;

  let latest = found.find(({ dialect }) => dialect)?.dialect ?? '1.0';
  const transmissions = found.map(({ envelope, head, dialect: own }): Transmission => {
    latest = own ?? latest;
    const dialect = given && !(given === '0.3' && latest === '0.3-http') ? given : latest;
    const { body, direction, isJsonRpc, method, payloads, error } = envelope;
    return {
      body,
      head,
      dialect,
      direction,
      isJsonRpc,
      operation: method?.operation,
      payloads,
      error,
      typed: typesOfEnvelope(envelope, dialect),
    };
  });
  return { traffic: { kind: 'traffic', transmissions }, cards: found.flatMap(({ envelope }) => envelope.card ?? []) };
}

function dialectOf({ method, form, direction, payloads, isJsonRpc }: Envelope): Dialect | undefined {
  // A server picks its parser by the method, so a current method decides. Only an obsolete one can be the slip itself.
  if (method && method.dialect !== '0.1') return method.dialect;
  const evidence = new Evidence();
  if (method) evidence.addObsoleteMethod();
  if (form === 'wrapped' && direction === 'response') evidence.addWrapper();
  for (const payload of payloads) evidence.addPayload(payload);
  return evidence.dialect(isJsonRpc);
}
