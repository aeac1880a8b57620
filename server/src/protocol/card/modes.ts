/** Words that cards use as modes, and that can mean only one media type. */
export const MODE_WORDS: ReadonlyMap<string, string> = new Map([
  ['text', 'text/plain'],
  ['txt', 'text/plain'],
  ['plaintext', 'text/plain'],
  ['json', 'application/json'],
  ['markdown', 'text/markdown'],
  ['html', 'text/html'],
  ['csv', 'text/csv'],
  ['pdf', 'application/pdf'],
  ['png', 'image/png'],
  ['jpeg', 'image/jpeg'],
  ['jpg', 'image/jpeg'],
  ['*', '*/*'],
]);

/** The media type that a mode means, in lower case and with no parameters. */
export function essenceOf(mode: string): string {
  const [written = ''] = mode.toLowerCase().split(';', 1);
  return MODE_WORDS.get(written.trim()) ?? written.trim();
}
