const LIST = new Intl.ListFormat("en-GB");

export const listOf = (items: string[]): string => LIST.format(items);
