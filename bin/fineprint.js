#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { register } from "tsx/esm/api";

// Named outright, because the command may be run from any folder. Child processes inherit it.
process.env.TSX_TSCONFIG_PATH = fileURLToPath(new URL("../tsconfig.json", import.meta.url));
register({ tsconfig: process.env.TSX_TSCONFIG_PATH });
await import("./cli.ts");
