import { skillsOf, type Card } from '../../protocol/card/card';
import type { CardFile, Files } from '../../protocol/files';
import type { Call, Delegation } from '.';
import { calleeOf, type Agent, type Surroundings } from './agents';
import type { Callee } from './callee';
import { judge } from './judge';

export interface Peer {
  readonly file: CardFile;
  /** Undefined when the chain does not name its card yet. */
  readonly agent: Agent | undefined;
}

const BY_SKILL = new WeakMap<readonly CardFile[], Map<string, CardFile[]>>();

/** The other cards that offer the skill of a call and are sure to accept its token as it is. */
export function* peersFor(call: Call, { agents }: Delegation, { files, settings }: Surroundings): Generator<Peer> {
  if (call.skill === undefined) return;
  const offering = cardsBySkill(files.allCards()).get(call.skill) ?? [];
  const involved = [call.agent?.callee?.card, call.parent?.agent?.callee?.card];
  const known = new Map([...agents.values()].reverse().map((agent) => [agent.callee?.card, agent]));
  for (const file of offering) {
    const agent = known.get(file.card);
    if (!involved.includes(file.card) && accepts(calleeOf(file, settings), agent, call)) yield { file, agent };
  }
}

/** The credentials of a call are for its present callee, so they do not count here. Nor does a peer that wants a key instead. */
function accepts(callee: Callee, agent: Agent | undefined, { skill, token, terms: { scheme } }: Call): boolean {
  const { lists, isWhole } = callee.listsFor(skill);
  const wantsDirectTrust = lists.some(
    ({ takesTokens, entries }) => !takesTokens && entries.length > 0 && entries.every(({ needs }) => needs.length > 0),
  );
  if (wantsDirectTrust || !isWhole || (scheme !== undefined && !callee.schemes.has(scheme))) return false;
  const enforcement = agent?.enforcement ?? { operations: [], isWhole: true };
  return judge({ ...enforcement, lists, scheme, credentials: new Set() }, token).verdict === 'met';
}

function cardsBySkill(cards: readonly CardFile[]): Map<string, CardFile[]> {
  let index = BY_SKILL.get(cards);
  if (index) return index;
  BY_SKILL.set(cards, (index = new Map<string, CardFile[]>()));
  for (const file of cards) {
    for (const id of new Set(skillsOf(file.card).flatMap((skill) => skill.get('id').string ?? []))) {
      const offering = index.get(id) ?? [];
      offering.push(file);
      index.set(id, offering);
    }
  }
  return index;
}

/** What follows a path to pick one card among those of its file. Undefined when nothing tells it from the others. */
export function fragmentFor(card: Card, siblings: readonly Card[]): string | undefined {
  if (siblings.length <= 1) return '';
  const namesOf = (of: Card) => [of.label, of.node.get('name').string];
  const isOwn = (name: string) => !name.includes('#') && siblings.every((other) => other === card || !namesOf(other).includes(name));
  const name = namesOf(card).find((candidate) => candidate && isOwn(candidate));
  return name && `#${name}`;
}

/** How the checked chain would name each of the cards. */
export function referencesTo(cards: readonly CardFile[], files: Files): Map<CardFile, string> {
  const byPath = new Map<string, Card[]>();
  for (const { path, card } of files.allCards()) {
    const siblings = byPath.get(path) ?? [];
    siblings.push(card);
    byPath.set(path, siblings);
  }
  return new Map(
    cards.flatMap((file) => {
      const fragment = fragmentFor(file.card, byPath.get(file.path) ?? []);
      return fragment === undefined ? [] : [[file, files.relative(file.path) + fragment]];
    }),
  );
}

/** A short name for the agent of a card, or for a file about it. */
export function slugOf(name: string | undefined): string {
  const words = name?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['agent'];
  return Array.from(words.join('-')).slice(0, 40).join('');
}

export function firstFree(name: string, isTaken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}-${number}`;
  return candidate;
}
