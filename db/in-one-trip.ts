import type postgres from "postgres";
import type { Sql, TransactionSql } from "postgres";

/** PostgreSQL's type of a quoted literal. It takes a parameter of this type for whatever the statement needs there. */
const UNKNOWN = 705;

type Value = postgres.ParameterOrJSON<never>;
type Work = (inner: TransactionSql) => unknown;

/**
 * Without prepared statements, the driver asks the server for the types of a query's parameters and only then sends
 * them. A plain value is sent as the same text whatever the answer, so declaring it saves one round trip in two.
 */
export function inOneTrip<Client extends Sql | TransactionSql>(client: Client): Client {
  const { unsafe } = client;
  const declare = (value: Value): Value =>
    value === null || ["string", "number", "boolean"].includes(typeof value) ? client.typed(value, UNKNOWN) : value;
  const send = (text: string, values: Value[] = [], options = {}): unknown =>
    unsafe(text, values.map(declare), options);
  Reflect.set(client, "unsafe", send);
  for (const name of ["begin", "savepoint"]) {
    const open: unknown = Reflect.get(client, name);
    if (typeof open !== "function") continue;
    const within = (work: string | Work): string | Work =>
      typeof work === "string" ? work : (inner) => work(inOneTrip(inner));
    Reflect.set(client, name, (...given: (string | Work)[]) => open(...given.map(within)));
  }
  return client;
}
