import table from "./schema-table.json" with { type: "json" };

/**
 * What `npm run schemas` writes. Each entry is one text, so that the table loads quickly and only the entries in use
 * are taken apart. It lists members as `name:TYPE, name:TYPE`, with a `-` before those that only older releases have.
 *
 * A TYPE is a key of `types`, a scalar such as `int32`, a list `[]TYPE`, a map `{}TYPE` or an enum `=Always|Never`.
 */
export interface SchemaTable {
  /** By `group/Kind`. The members are its versions, newest first. */
  readonly kinds: Readonly<Record<string, string>>;
  /** By a name such as `core.v1.PodSpec`. The members are its fields. */
  readonly types: Readonly<Record<string, string>>;
}

/** The command loads this file when the table is first read, so read it only inside functions. */
export const SCHEMA_TABLE: SchemaTable = table;
