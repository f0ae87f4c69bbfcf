/** A network that no other test has used up. */
export const newSender = () => ({ address: crypto.randomUUID() });

export const newEmail = () => `${crypto.randomUUID()}@example.com`;

export const tokenIn = (text: string) => /token=([\w-]+)/.exec(text)?.[1];
