import { Workspace } from '../../../engine/workspace';
import type { Session } from '../../session';

/**
 * The open buffers over the disk as it is now, with no rules to run. An editor that watches no files leaves
 * the session with old text for those that are closed, and an edit worked out from old text would damage them.
 */
export function freshWorkspace(session: Session): Workspace {
  return new Workspace(session, { rules: [] });
}
