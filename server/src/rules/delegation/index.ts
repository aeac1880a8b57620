import type { Rule } from '../rule';

export const delegationRules: readonly Rule[] = [];
