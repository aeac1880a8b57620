import type { Version } from './versions';

/** What the configuration says about how to judge one file. Paths are already resolved. */
export interface Settings {
  readonly profile: 'development' | 'production';
  /** The versions that a card must serve. Empty when nothing is demanded. */
  readonly clients: readonly Version[];
  readonly skillRequirements: 'add' | 'replace';
  readonly declines: {
    readonly domain: string | undefined;
    readonly retryDelay: string;
    /** A team's own names for the six reasons, as they are written in the configuration. */
    readonly reasons: ReadonlyMap<string, string>;
  };
  /** The key set that verifies signatures. */
  readonly keys: string | undefined;
  /** The card of the agent whose traffic this is. */
  readonly card: string | undefined;
  readonly protocol: Version | undefined;
}

export const DEFAULT_SETTINGS: Settings = {
  profile: 'development',
  clients: [],
  skillRequirements: 'add',
  declines: { domain: undefined, retryDelay: '30s', reasons: new Map() },
  keys: undefined,
  card: undefined,
  protocol: undefined,
};
