/** Makes each run of white space one space. Control characters go the same way, since they would act on a terminal. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ");
}
