// sacreBLEU splits on Python's white space, which has U+001C to U+001F and U+0085, and lacks U+FEFF.
export const WHITE_SPACE =
  "\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";
const SPACE = new RegExp(`[${WHITE_SPACE}]`);
const WORD = new RegExp(`[^${WHITE_SPACE}]+`, "g");

export function splitOnWhiteSpace(text: string): string[] {
  return text.match(WORD) ?? [];
}

function isWhiteSpace(codePoint: number): boolean {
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
