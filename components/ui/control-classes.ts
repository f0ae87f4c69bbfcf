/** Text is 16px on phones, where anything smaller makes the browser zoom in. */
export const controlClasses =
  "w-full min-w-0 rounded-lg border border-line-strong bg-panel px-3 pointer-coarse:text-base text-ink text-sm placeholder:text-muted focus-visible:outline-offset-[-1px] disabled:bg-subtle aria-invalid:border-danger";
