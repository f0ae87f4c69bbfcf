import type { Files } from "./scratch-folder";
import { safetensors, tinyBert } from "./tiny-bert";

/** The files of a one-layer Flan-T5 with arbitrary weights, which converts in a moment. Its verdicts mean nothing. */
export function tinyT5(): Files {
  const [width, heads] = [8, 2];
  const tokenizer = String(tinyBert()["tokenizer.json"]);
  const words = Object.keys(JSON.parse(tokenizer).model.vocab).length;
  const shapes: Record<string, number[]> = {
    shared: [words, width],
    lm_head: [words, width],
    "encoder.block.0.layer.0.SelfAttention.relative_attention_bias": [32, heads],
  };
  const layers = {
    encoder: ["SelfAttention", "DenseReluDense"],
    decoder: ["SelfAttention", "EncDecAttention", "DenseReluDense"],
  };
  for (const [side, kinds] of Object.entries(layers)) {
    shapes[`${side}.final_layer_norm`] = [width];
    for (const [at, kind] of kinds.entries()) {
      shapes[`${side}.block.0.layer.${at}.layer_norm`] = [width];
      for (const part of kind === "DenseReluDense" ? ["wi_0", "wi_1", "wo"] : ["q", "k", "v", "o"])
        shapes[`${side}.block.0.layer.${at}.${kind}.${part}`] = [width, width];
    }
  }
  let count = 0;
  const tensors = Object.entries(shapes).map(([name, shape]) => {
    const values = Float32Array.from({ length: shape.reduce((a, b) => a * b) }, () => Math.sin(++count * count) / 2);
    return [`${name}.weight`, { dtype: "F32", shape, values }];
  });
  const sizes = { d_model: width, d_kv: width / heads, num_heads: heads, num_layers: 1, num_decoder_layers: 1 };
  return {
    "config.json": JSON.stringify({ model_type: "t5", feed_forward_proj: "gated-gelu", ...sizes }),
    "tokenizer.json": tokenizer,
    "model.safetensors": safetensors(Object.fromEntries(tensors)),
  };
}
