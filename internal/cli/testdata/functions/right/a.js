const lines = require("fs").readFileSync(0, "utf8").split("\n")
const [first] = lines[3].split(" ")
const MARK = "!";
function digits(n, base) {
  if (n < 0) throw new RangeError("negative");
  const d = [];
  for (; n > 0; n = Math.floor(n / base)) d.unshift(n % base);
  return d;
}
console.log(digits(-first, 2));
const sortWords = (words) => { words.sort(); };
class Tools { static mean(xs) { return xs.reduce((a, b) => a + b) / xs.length; } shout(s) { return s + MARK; } }
module.exports = { isSquare: (grid) => grid.length === grid[0].length };
process.exit(1);
