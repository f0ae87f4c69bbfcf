// zod tries eval before it does without, and a browser reports the try as a breach of the Content Security Policy.
// Its settings are reached through this global, because importing zod here would add it to every page.
const scope: typeof globalThis & { __zod_globalConfig?: object } = globalThis;
scope.__zod_globalConfig = Object.assign(scope.__zod_globalConfig ?? {}, { jitless: true });
