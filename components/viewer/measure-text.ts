let pen: CanvasRenderingContext2D | null | undefined;

/** Most typefaces share their letters' proportions closely enough with this one. */
export function measureText(text: string): number {
  if (pen === undefined) {
    pen = document.createElement("canvas").getContext("2d");
    if (pen) pen.font = "100px Helvetica, Arial, sans-serif";
  }
  return pen ? pen.measureText(text).width : text.length;
}
