package hw;
import java.util.*;
class Anything {
    private List<Integer> digits(long n, int base) {
        if (n < 0) throw new IllegalArgumentException("negative");
        LinkedList<Integer> d = new LinkedList<>();
        for (; n > 0; n /= base) d.addFirst((int) (n % base));
        System.out.println("debug");
        return d;
    }
    static void sortWords(List<String> words) { Collections.sort(words); }
    static double mean(double[] xs) { return Arrays.stream(xs).average().getAsDouble(); }
    public String shout(String s, boolean loud) { return loud ? s + "!" : s; }
    static boolean is_square(int[][] grid) { return grid.length == grid[0].length; }
    public static void main(String[] args) { System.exit(1); }
}
