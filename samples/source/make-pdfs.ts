import { writeFile } from "node:fs/promises";
import { booklets } from "./booklets";
import { drawBooklet } from "./draw-booklet";

for (const booklet of booklets) {
  await writeFile(new URL(`../documents/${booklet.file}`, import.meta.url), await drawBooklet(booklet));
}
