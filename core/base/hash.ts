/** 32-bit FNV-1a over UTF-16 units. Pass an earlier result to hash several texts as one. */
export function hash(text: string, earlier = 0x811c9dc5): number {
  let value = earlier;
  for (let offset = 0; offset < text.length; offset++) value = Math.imul(value ^ text.charCodeAt(offset), 0x01000193);
  return value >>> 0;
}
