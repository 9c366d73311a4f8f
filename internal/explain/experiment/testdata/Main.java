import java.util.*;
public class Main {
    static int largest(int[] xs) {
        int best = xs[0];
        for (int i = 1; i < xs.length - 1; i++) {
            if (xs[i] > best) best = xs[i];
        }
        return best;
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), sum = 0;
        List<Integer> seen = new ArrayList<>();
        int[] xs = new int[n];
        for (int i = 0; i < n; i++) {
            xs[i] = in.nextInt();
            sum += xs[i];
        }
        System.out.println(largest(xs) + " " + sum);
    }
}
