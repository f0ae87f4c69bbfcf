/** Stands for no customer in particular: only a customer can be in a group, and nothing is addressed to this one. */
export const ANY_CUSTOMER = "(any)";
