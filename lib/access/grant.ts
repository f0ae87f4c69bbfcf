import type { Scope } from "@/db/workspace-transaction";
import type { Member, Reader, Worker } from "./scopes";

type Fields<Granted extends Scope> = Pick<Granted, Extract<keyof Granted, string>>;

/** The one place where a scope comes to be. The lint rules keep it inside this folder. */
export function grant<Granted extends Member | Reader | Worker>(fields: Fields<Granted>): Granted {
  return fields as Granted;
}
