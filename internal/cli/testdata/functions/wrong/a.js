export function sortWord() {}
export const mean = () => console.log(1.6666667);
export function digits(n) {
  const none = null;
  return n > 255 ? none.length : [15];
}
