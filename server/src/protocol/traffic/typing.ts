import type { Node } from '../../source/node';
import { OPERATIONS } from '../operations';
import { hasType } from '../schema/faults';
import type { Typed } from '../schema/shapes';
import type { Dialect } from '../versions';
import type { Envelope } from './envelope';

/** Says which schema types the parts of a transmission should have. 0.1 has none: it is only told that it is obsolete. */
export function typesOfEnvelope(envelope: Envelope, dialect: Dialect): Typed[] {
  if (dialect === '0.1') return [];
  const schema = `a2a-${dialect}` as const;
  const typed = (node: Node | undefined, type: string): Typed[] => (node?.isSet && hasType(schema, type) ? [{ node, schema, type }] : []);
  const { body, direction, isJsonRpc, method, content, form, payloads, error } = envelope;

  const outer = isJsonRpc
    ? typed(body, direction === 'request' ? 'JsonRpcRequest' : 'JsonRpcResponse')
    : error
      ? typed(body, 'HttpErrorResponse')
      : [];
  if (method) return [...outer, ...(content?.object ? typed(content, OPERATIONS[method.operation].params) : [])];
  if (form === 'wrapped' && direction === 'request') return typed(content, 'SendMessageRequest');
  if (form === 'wrapped' && dialect !== '0.3') return [...outer, ...typed(content, 'StreamResponse')];
  // Outside JSON-RPC, a list with no paging field is as likely someone's own collection of tasks.
  const isPage = form === 'list' && dialect === '1.0' && (isJsonRpc || content?.get('nextPageToken').exists);
  return [...outer, ...(isPage ? typed(content, 'ListTasksResponse') : payloads.flatMap(({ node, type }) => typed(node, type)))];
}
