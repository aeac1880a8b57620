import type { Feature } from '../feature';
import { authoringFeatures } from './authoring';
import { cardFeatures } from './cards';
import { checkWorkspace } from './check-workspace';
import { delegationFeatures } from './delegation';
import { fixes } from './fixes';
import { previewFeatures } from './preview';
import { servedCard } from './served-card';
import { status } from './status';

/** Answers are joined in this order, so the most specific come first. */
export const FEATURES: readonly Feature[] = [
  fixes,
  ...delegationFeatures,
  ...cardFeatures,
  ...authoringFeatures,
  ...previewFeatures,
  status,
  checkWorkspace,
  servedCard,
];
