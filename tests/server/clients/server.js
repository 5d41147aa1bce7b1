// The server that pytest has started.

import { env } from "node:process";
import { setTimeout } from "node:timers/promises";

import Supermemory from "supermemory";

export const { SAYSO_URL: baseUrl, SAYSO_KEY: apiKey } = env;
// Without one, each client would call the hosted service.
if (!baseUrl) throw new Error("SAYSO_URL is not set; run this through pytest");

export const client = new Supermemory({ baseURL: baseUrl, apiKey });

/** The document, once all work on it is over. */
export async function settled({ id }) {
  for (;;) {
    const document = await client.documents.get(id);
    if (["done", "failed"].includes(document.status) && document.dreamingStatus === "done") {
      return document;
    }
    await setTimeout(20);
  }
}
