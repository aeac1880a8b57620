import type { ChainFile } from '../subject';

export const CHAIN_VERSION = 1;

/** The fields of a later format may mean something else, so nothing in such a file is judged. */
export function isNewerFormat({ node }: ChainFile): boolean {
  return (node.get('version').number ?? CHAIN_VERSION) > CHAIN_VERSION;
}
