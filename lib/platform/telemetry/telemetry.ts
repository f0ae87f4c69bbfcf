import type { Histogram, Tracer } from "@opentelemetry/api";
import { once } from "@/lib/base/once";

export type Telemetry = { tracer: Tracer; stages: Histogram; requests: Histogram };

/**
 * Empty until `startTelemetry` fills it. The providers are not registered with OpenTelemetry's global API: Next and
 * the job queue would then add spans of their own, which hold whole addresses and errors' messages.
 */
export const telemetry = once<{ current?: Telemetry }>("telemetry", () => ({}));
