import { findTokens, maskSecrets } from '../protocol/secrets';
import { visible } from '../protocol/wording';

declare const isLabel: unique symbol;

/** Text that is fit to show: short, on one line, legal in XML, and with no credential in it. Only this module makes one. */
export type Label = string & { readonly [isLabel]: true };

const LONGEST = 160;
/** How far past the cut a credential is looked for, so that the start of one is never left showing. */
const LOOKAHEAD = 2048;
const NOT_XML = /[\p{Cs}\uFFFE\uFFFF]/gu;

/** Where a sentence holds a credential that a line of a file would not. The first group of each is kept. */
const PROSE_SECRETS = [
  /(authorization: +(?:\w+ +)?)(?=\S*[\d_=+/])[^\s"';,]{6,}/gi,
  // A word of letters alone is left, as in "Invalid token: expired".
  /((?:api[-_ ]?key|secret|token|credentials?)(?:: +| += +| is +)["'`]?)(?=[^\s"'`;,]*\d)[^\s"'`;,]{6,}/gi,
  /(pass(?:word|phrase)(?:(?:: *| += +)| is +(?=\S*\d))["'`]?)[^\s"'`]+/gi,
  /([?&#](?:code|[\w-]{0,24}(?:signature|credential|token))=)[^\s&"']+/gi,
  /(\bhttps?:\/\/)[^\s/?#:@"]+(?=@)/gi,
];

export function label(text: string, longest = LONGEST): Label {
  const masked = PROSE_SECRETS.reduce((rest, place) => rest.replace(place, '$1***'), maskSecrets(text.slice(0, longest + LOOKAHEAD)));
  return tidy(masked.replace(/\*{4,}/g, '***'), longest);
}

/** For a scope or a rule name, such as `token:read`, which `label` would take for a header and its value. */
export function identifier(text: string): Label {
  const isPlain = text.length <= LONGEST && /^[\w.:/*-]+$/.test(text) && findTokens(text).length === 0;
  return isPlain ? tidy(text, LONGEST) : label(text);
}

function tidy(text: string, longest: number): Label {
  const line = visible(text.replace(/[ \t\r\n]+/g, ' ').trim()).replace(NOT_XML, '\uFFFD');
  return (line.length > longest ? `${line.slice(0, longest - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : line) as Label;
}
