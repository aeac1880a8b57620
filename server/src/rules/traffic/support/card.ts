import type { Exchange } from '../../../analysis/timeline/model';
import { timelineOf } from '../../../analysis/timeline/timeline';
import type { Card } from '../../../protocol/card/card';
import { interfacesOf } from '../../../protocol/card/interfaces';
import type { Traffic } from '../../../protocol/traffic/traffic';
import type { Context } from '../../rule';

export interface Described {
  readonly card: Card;
  readonly exchanges: readonly Exchange[];
}

/** The card that the settings name, and the exchanges with its agent. Where some call a host of the card, those to other hosts are left out. */
export function describedBy(traffic: Traffic, context: Context): Described | undefined {
  const file = context.settings.card === undefined ? undefined : context.files.card(context.settings.card);
  if (!file || 'failure' in file) return undefined;
  const { exchanges } = context.once(timelineOf, traffic);
  const hosts = new Set(interfacesOf(file.card).map(({ url }) => /^(?:\w+:\/\/)?([^/?#]+)/.exec(url.string ?? '')?.[1]?.toLowerCase()));
  const isOwn = ({ call }: Exchange) => call.host !== undefined && hosts.has(call.host);
  const isMixed = exchanges.some(isOwn);
  return {
    card: file.card,
    exchanges: isMixed ? exchanges.filter((exchange) => exchange.call.host === undefined || isOwn(exchange)) : exchanges,
  };
}
