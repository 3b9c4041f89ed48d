import type { Excerpt } from "../protocol.js";

export const excerptOf = (text: string, most: number): Excerpt => ({
  text: text.slice(0, most),
  isCut: text.length > most,
});
