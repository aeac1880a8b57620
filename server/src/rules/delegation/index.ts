import type { Rule } from '../rule';
import { scopeDivergence } from './scope-divergence';

export const delegationRules: readonly Rule[] = [scopeDivergence];
