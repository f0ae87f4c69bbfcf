import { Parser } from "htmlparser2";
import { withoutPrefix } from "@/lib/formats/html/parse-dom";

type Visitor = {
  open: (name: string, attributes: Record<string, string | undefined>) => void;
  /** Gets the text of the element's `t` and `v` descendants since the last element that the visitor took it for. */
  close: (name: string, takeText: () => string) => void;
};

/** Streams a sheet or its strings, which are too large to hold as a tree. */
export function scanXml(xml: string, visitor: Visitor): void {
  let [text, inText, inPhonetic] = ["", false, false];
  const takeText = (): string => {
    const taken = text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
    text = "";
    return taken;
  };
  const handlers: ConstructorParameters<typeof Parser>[0] = {
    onopentag(tag, attributes) {
      const name = withoutPrefix(tag);
      inPhonetic ||= name === "rPh";
      inText = !inPhonetic && (name === "t" || name === "v");
      visitor.open(name, attributes);
    },
    ontext(data) {
      if (inText) text += data;
    },
    onclosetag(tag) {
      const name = withoutPrefix(tag);
      inText = false;
      inPhonetic &&= name !== "rPh";
      visitor.close(name, takeText);
    },
  };
  new Parser(handlers, { xmlMode: true }).end(xml);
}
