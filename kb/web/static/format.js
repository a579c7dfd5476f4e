// Numbers as people read them.

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const quoted = (text) => `“${text}”`;
export const percent = (share) =>
  share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
export const significant = (number) => number.toLocaleString("en", { maximumSignificantDigits: 2 });
