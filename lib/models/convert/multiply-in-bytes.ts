import type { OnnxGraph } from "./onnx-graph";
import { quantizeRows } from "./quantize-rows";
import type { Weight } from "./read-weights";

/** Older x86 processors add two 8-bit products in 16 bits. Larger weights would overflow there, and cost accuracy. */
const weightLimit = 64;

/** A linear layer in 8 bits. The runtime finds one scale for the whole of `input` as it runs. */
export function multiplyInBytes(graph: OnnxGraph, input: string, weight: Weight, bias?: string): string {
  const { steps, scales } = quantizeRows(weight, weightLimit);
  // The runtime folds this transposition into the constant as it loads.
  const matrix = graph.apply("Transpose", [graph.constant(steps, weight.shape)]);
  const noZeroPoint = "";
  const inputs = [input, matrix, graph.constant(scales), ...(bias ? [noZeroPoint, bias] : [])];
  return graph.apply("com.microsoft:DynamicQuantizeMatMul", inputs);
}
