/** A speech bubble with two lines, as a `clip-path` for a box of 26 pixels. */
export const CHAT_ICON = `path("M6 2h14q5 0 5 5v9q0 5-5 5h-7l-6 5v-5H6q-5 0-5-5V7q0-5 5-5M7 8v2h12V8M7 13v2h8v-2")`;
