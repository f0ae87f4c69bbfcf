/** The caller's environment without its own database, keys and settings. The fetched models are shared. */
export function inheritedVariables(): NodeJS.ProcessEnv {
  const isOwn = (name: string): boolean => /^(DATABASE_URL$|OPENAI_|OTEL_|FINEPRINT_(?!MODEL_DIR$))/.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOwn(name))) as NodeJS.ProcessEnv;
}
