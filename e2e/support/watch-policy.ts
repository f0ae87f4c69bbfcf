import type { BrowserContext } from "@playwright/test";

/** Adds to `faults` whatever a Content Security Policy blocks, in any page or frame of the context. */
export async function watchPolicy(context: BrowserContext, faults: string[]): Promise<void> {
  await context.exposeFunction("reportBlocked", (fault: string) => void faults.push(fault));
  await context.addInitScript(`addEventListener("securitypolicyviolation", (event) => reportBlocked(
    event.effectiveDirective + " blocked " + event.blockedURI + " from " + event.sourceFile + " on " + event.documentURI))`);
}
