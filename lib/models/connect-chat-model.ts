import { createHash } from "node:crypto";
import { wrapLanguageModel } from "ai";
import { adaptRequests } from "./adapt-requests";
import { cleanReply } from "./clean-reply";
import { baseUrlOf, providerChatModel, type SdkModel } from "./connect-provider";
import { countUsage } from "./count-usage";
import { fetchCapped } from "./fetch-capped";
import { fetchPatiently } from "./fetch-patiently";
import type { Connection } from "./providers";

/** `address` is the server's, without anything secret that its URL may hold. */
export type ChatModel = { name: string; address: string; model: SdkModel };

const MAX_REPLY_BYTES = 2 ** 20;

/** A model on which `generateText` behaves alike whatever the provider. Every request goes out through `send`. */
export function connectChatModel(connection: Connection, send: typeof fetch = fetch): ChatModel {
  const { provider, model: name, key } = connection;
  const url = baseUrlOf(connection);
  // Rate limits and quirks go by key and by model, so two workspaces at one address share neither.
  const id = createHash("sha256")
    .update(JSON.stringify([provider, url, name, key]))
    .digest("hex");
  const model = wrapLanguageModel({
    model: providerChatModel(connection, fetchPatiently(fetchCapped(send, MAX_REPLY_BYTES), id)),
    // Outermost first: a reply is cleaned once, and each request of an adapted call is counted.
    middleware: [cleanReply, adaptRequests(id, url), countUsage],
  });
  return { name, address: url.origin + url.pathname.replace(/\/$/, ""), model };
}
