const FIRST_SHOWN_AFTER_MS = 500;
const REFRESH_MS = 100;
const CLEAR_LINE = '\r\u001B[K';

/** A line on a terminal that counts the files of a long run. Short runs and pipes see nothing of it. */
export class Progress {
  private due = Date.now() + FIRST_SHOWN_AFTER_MS;
  private isShown = false;

  update(done: number, total: number): void {
    if (Date.now() < this.due || !process.stderr.isTTY || process.env.TERM === 'dumb') return;
    process.stderr.write(`${CLEAR_LINE}Checking file ${done + 1} of ${total}`);
    this.due = Date.now() + REFRESH_MS;
    this.isShown = true;
  }

  clear(): void {
    if (this.isShown) process.stderr.write(CLEAR_LINE);
  }
}
