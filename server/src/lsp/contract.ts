/** What the server and our own client agree on beyond LSP. It imports nothing, so the client can share it. */

export interface InitializationOptions {
  /** Languages whose syntax errors and duplicate keys the editor reports itself. */
  readonly syntaxCheckedLanguages?: readonly string[];
}

export const CHAIN_FILES = '**/*.a2a-chain.json';

const OUR_NAMES = /(?:agent[-_]card|\.a2a-chain|a2a-lens)\.json$/i;
const OUR_WORDS =
  /AgentCard|agent_card|supported_?Interfaces|default_?(?:In|Out)put_?Modes|push_?Notification|preferredTransport|TASK_STATE_|ROLE_(?:USER|AGENT)|a2a-protocol|\bjsonrpc\b|\b(?:message:s|tasks\/)|["'“](?:skills|parts|contextId|context_id|artifactId|holds|a2a|input-required|auth-required|status-update)\\?["'”]|"kind"\s*:\s*"(?:task|message)"|"card"\s*:/i;

/** A cheap test that errs towards yes, by which a client can put off starting the server. */
export function mayBeOurs(path: string, text: string): boolean {
  return OUR_NAMES.test(path) || OUR_WORDS.test(text);
}
