import type { Rule } from '../rule';

export const declineRules: readonly Rule[] = [];
