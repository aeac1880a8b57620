/** The versions that A2A Lens can be told to read a file as. */
export type Version = '1.0' | '0.3';

/** A `dual` card serves 0.3 and 1.0 clients at once. 0.2 is read as 0.3. */
export type CardVersion = Version | '0.1' | 'dual';

/** One way to spell traffic. Over HTTP+JSON and gRPC, 0.3 has a ProtoJSON spelling of its own. */
export type Dialect = Version | '0.3-http' | '0.1';

export function versionOf(dialect: Dialect): Version | '0.1' {
  return dialect === '0.3-http' ? '0.3' : dialect;
}
