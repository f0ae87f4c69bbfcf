import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";

export function requireSharedDatabase(command: string): void {
  if (config().DATABASE_URL) return;
  throw new AppError(
    "invalid_request",
    `DATABASE_URL is not set, and \`fineprint ${command}\` needs a PostgreSQL that all processes share. \`fineprint start\` runs everything on the embedded database.`,
  );
}
