// sacreBLEU splits on Python's white space, which has U+001C to U+001F and U+0085, and lacks U+FEFF.
const SPACES = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";
const SPACE = new RegExp(`[${SPACES}]`);
const WORD = new RegExp(`[^${SPACES}]+`, "g");

export function splitOnWhiteSpace(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function isWhiteSpace(codePoint: number): boolean {
  if (codePoint === 0x20) return true;
  const mayBe =
    codePoint < 0x20 || codePoint === 0x85 || codePoint === 0xa0 || (codePoint >= 0x1680 && codePoint <= 0x3000);
  return mayBe && SPACE.test(String.fromCharCode(codePoint));
}

export function trimTrailingWhiteSpace(text: string): string {
  let end = text.length;
  while (end > 0 && isWhiteSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}

export function trimWhiteSpace(text: string): string {
  return trimTrailingWhiteSpace(text.slice(Math.max(text.search(WORD), 0)));
}
