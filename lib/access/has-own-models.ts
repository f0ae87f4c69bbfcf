import { database } from "@/db/client";
import { modelConnections } from "@/db/schema/model-connections";

/** Whether any workspace has connected a model of its own. */
export async function hasOwnModels(): Promise<boolean> {
  return (await database().$count(modelConnections)) > 0;
}
