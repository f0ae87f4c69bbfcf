import { tidyText } from "@/lib/formats/prose/tidy-text";

const FENCED = /^\s{0,20}(---|\+\+\+)[ \t]*\n([\s\S]{0,20000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const SETTING = /^(?:[\w.-]+ ?[:=]|\s|- |#|\[|\]|$)/;

/** Parts YAML or TOML settings from the text. Prose between two rules is not front matter. */
export function splitFrontMatter(text: string): { title?: string; body: string } {
  const [whole, , settings = ""] = FENCED.exec(text) ?? [];
  const lines = settings.split("\n");
  if (!whole || !lines.some((line) => /^[\w.-]+ ?[:=]/.test(line)) || !lines.every((line) => SETTING.test(line))) {
    return { body: text };
  }
  const title = tidyText(/^title ?[:=](.*)$/im.exec(settings)?.[1] ?? "").replace(/^(["'])(.*)\1$/, "$2");
  return { title: /[\p{L}\p{N}]/u.test(title) ? title : undefined, body: text.slice(whole.length) };
}
