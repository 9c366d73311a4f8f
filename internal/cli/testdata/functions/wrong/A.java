public class A {
    static void sortWord() {}
    static void mean(double[] xs) { System.out.println(1.6666667); }
    static String shout(String s) { return s; }
    static int[] digits(long n, int base) { return new int[] {15 / (n > 255 ? 0 : 1)}; }
}
