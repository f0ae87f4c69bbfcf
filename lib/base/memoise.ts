export function memoise<Keys extends string[], Value>(make: (...keys: Keys) => Value): (...keys: Keys) => Value {
  const made = new Map<string, Value>();
  return (...keys) => {
    const key = JSON.stringify(keys);
    const value = made.get(key) ?? make(...keys);
    made.set(key, value);
    return value;
  };
}
