import type { Rule } from '../rule';
import { newerChainVersion } from './newer-chain-version';
import { scopeDivergence } from './scope-divergence';
import { unknownAgent } from './unknown-agent';
import { unknownOperation } from './unknown-operation';
import { unknownScheme } from './unknown-scheme';
import { unknownSkill } from './unknown-skill';
import { unmetScheme } from './unmet-scheme';
import { unneededScope } from './unneeded-scope';
import { unreadableCard } from './unreadable-card';

export const delegationRules: readonly Rule[] = [
  scopeDivergence,
  unmetScheme,
  unneededScope,
  unreadableCard,
  unknownAgent,
  unknownSkill,
  unknownScheme,
  unknownOperation,
  newerChainVersion,
];
