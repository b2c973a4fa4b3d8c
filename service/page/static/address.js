// Each screen has an address such as `#work?id=…`, so Back, Forward and a reload all work.

export const addressOf = (screen, parameters) => `#${screen}?${new URLSearchParams(parameters)}`;
export const workAddress = ({ id }) => addressOf("work", { id });
export const compareAddress = (left, right) =>
  addressOf("compare", { left: left.id, right: right.id });
export const OVERVIEW = "#examine";

export function currentAddress() {
  const [, screen, query] = location.hash.match(/^#?([^?]*)\??(.*)/);
  return { screen, parameters: new URLSearchParams(query) };
}
