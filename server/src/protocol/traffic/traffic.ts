import type { Node } from '../../source/node';
import type { Operation } from '../operations';
import type { Typed } from '../schema/shapes';
import type { Dialect } from '../versions';

export type PayloadType = 'Task' | 'Message' | 'TaskStatusUpdateEvent' | 'TaskArtifactUpdateEvent' | 'Artifact';

/** An object of the data model, wherever its envelope put it. */
export interface Payload {
  readonly type: PayloadType;
  readonly node: Node;
}

/** One thing that crossed the wire: a request, a response, an event, or a lone object. */
export interface Transmission {
  /** The value as it was sent, without any wrapper that a log put around it. Undefined when HTTP carried no body. */
  readonly body: Node | undefined;
  /** The HTTP request or response that carried it; see `Entry.head`. */
  readonly head: Node | undefined;
  readonly dialect: Dialect;
  readonly direction: 'request' | 'response';
  readonly isJsonRpc: boolean;
  /** Known for a request, and for a response whose request is there. */
  readonly operation: Operation | undefined;
  /** More than one only in a list of tasks. */
  readonly payloads: readonly Payload[];
  /** The JSON-RPC error object or the google.rpc.Status. */
  readonly error: Node | undefined;
  /** What the schemas say of it: the envelope, and what is inside. */
  readonly typed: readonly Typed[];
}

/** All the traffic of a document, in order. */
export interface Traffic {
  readonly kind: 'traffic';
  readonly transmissions: readonly Transmission[];
}
