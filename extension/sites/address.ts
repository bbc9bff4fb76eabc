/** People leave the scheme out when they type an address. */
export const parseAddress = (typed: string, scheme = "https") =>
  URL.parse(typed.includes("://") ? typed : `${scheme}://${typed}`);
