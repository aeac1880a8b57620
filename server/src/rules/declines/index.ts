import type { Rule } from '../rule';
import { declineDetail } from './decline-detail';
import { declineState } from './decline-state';
import { ignoredDecline } from './ignored-decline';
import { missingDeclineReason } from './missing-decline-reason';
import { missingRetryHint } from './missing-retry-hint';
import { retryOnPermanent } from './retry-on-permanent';

export const declineRules: readonly Rule[] = [
  declineState,
  missingRetryHint,
  retryOnPermanent,
  declineDetail,
  missingDeclineReason,
  ignoredDecline,
];
