let stream: NodeJS.WriteStream = process.stdout;

/** For `--json`, whose standard output must hold nothing else. */
export function sayOnStandardError(): void {
  stream = process.stderr;
}

/** Where a command tells a person how it is getting on. */
export function progressStream(): NodeJS.WriteStream {
  return stream;
}

export function say(line: string): void {
  stream.write(`${line}\n`);
}
