import { readFileSync } from "node:fs";
import { join } from "node:path";
import { locateModel } from "@/lib/models/locate-model";
import type { Files } from "./scratch-folder";
import { testModels } from "./test-models";

const WORDS = 4500;

type Stored = { dtype: string; shape: number[]; values: Float32Array | Uint16Array };

export function safetensors(tensors: Record<string, Stored>): Buffer {
  let end = 0;
  const entries = Object.entries(tensors).map(([name, { dtype, shape, values }]) => {
    end += values.byteLength;
    return [name, { dtype, shape, data_offsets: [end - values.byteLength, end] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const data = Object.values(tensors).map(({ values }) => Buffer.from(values.buffer));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer), header, ...data]);
}

/** The default embedder's, with only its commonest words: relating them takes time by the square of their number. */
function tinyTokenizer(): string {
  const { home } = locateModel(testModels.embedder.name, "embedder");
  const tokenizer = JSON.parse(readFileSync(join(home, "tokenizer.json"), "utf8"));
  tokenizer.model.vocab = Object.fromEntries(Object.entries(tokenizer.model.vocab).filter(([, id]) => id < WORDS));
  return JSON.stringify(tokenizer);
}

/** The files of a one-layer BERT with arbitrary weights, which converts in a moment. With `labels` it is a classifier. */
export function tinyBert(labels = 0): Files {
  const width = 8;
  const tensors: Record<string, Stored> = {};
  let count = 0;
  const add = (name: string, ...shape: number[]) => {
    const values = Float32Array.from({ length: shape.reduce((a, b) => a * b) }, () => Math.sin(++count * count) / 2);
    tensors[name] = { dtype: "F32", shape, values };
  };
  const addLayer = (name: string, ...shape: number[]) => {
    add(`${name}.weight`, ...shape);
    add(`${name}.bias`, shape[0]);
  };
  add("embeddings.word_embeddings.weight", WORDS, width);
  add("embeddings.position_embeddings.weight", 32, width);
  add("embeddings.token_type_embeddings.weight", 2, width);
  addLayer("embeddings.LayerNorm", width);
  for (const part of ["query", "key", "value"]) addLayer(`encoder.layer.0.attention.self.${part}`, width, width);
  for (const part of ["attention.output", "intermediate", "output"]) {
    addLayer(`encoder.layer.0.${part}.dense`, width, width);
  }
  for (const part of ["attention.output", "output"]) addLayer(`encoder.layer.0.${part}.LayerNorm`, width);
  addLayer("pooler.dense", width, width);
  if (labels) addLayer("classifier", labels, width);

  return {
    "config.json": JSON.stringify({
      model_type: "bert",
      architectures: [labels ? "BertForSequenceClassification" : "BertModel"],
      num_hidden_layers: 1,
      num_attention_heads: 2,
      max_position_embeddings: 32,
    }),
    "tokenizer.json": tinyTokenizer(),
    "model.safetensors": safetensors(tensors),
  };
}
