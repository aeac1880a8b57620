import type { Rule } from '../rule';
import { declineState } from './decline-state';
import { missingRetryHint } from './missing-retry-hint';

export const declineRules: readonly Rule[] = [declineState, missingRetryHint];
