import java.io.*;
import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

/** Uses what solutions commonly use. The classes loaded to compile it and to run it go into class-data archives. */
public class Training {
    enum Side { LEFT, RIGHT }

    interface Step { int take(int from); }

    static class Point implements Comparable<Point> {
        final int x;
        Point(int x) { this.x = x; }
        @Override public int compareTo(Point other) { return Integer.compare(x, other.x); }
    }

    private int solution(int[][] grid) { return grid.length > 1 ? grid[0][0] : -1; }

    static void read() throws IOException {
        Scanner scanner = new Scanner(new ByteArrayInputStream("1 2 3.5 word\nline\n".getBytes()));
        long sum = scanner.nextInt() + scanner.nextLong() + (long) scanner.nextDouble() + scanner.next().length();
        while (scanner.hasNextLine() && !scanner.hasNextInt()) sum += scanner.nextLine().split("\\s+").length;
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(System.in))) {
            StringTokenizer words = new StringTokenizer("1 " + reader.readLine());
            sum += Integer.parseInt(words.nextToken()) + new StreamTokenizer(new StringReader("1")).nextToken();
        }
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.printf("%d %.2f %s%n", sum, Math.sqrt(sum), BigInteger.valueOf(sum).pow(30));
        out.flush();
    }

    static void collect() {
        List<Point> points = new ArrayList<>(Arrays.asList(new Point(2), new Point(1)));
        Collections.sort(points);
        points.sort(Comparator.comparingInt(point -> point.x));
        Queue<int[]> heap = new PriorityQueue<>((a, b) -> a[0] - b[0]);
        for (Point point : points) heap.add(new int[] {point.x, 0});
        Deque<Object> queue = new ArrayDeque<>(new LinkedList<>(new TreeSet<>(points)));
        Map<String, Integer> counts = new TreeMap<>();
        counts.merge(String.join(" ", "a", "b"), queue.size(), Integer::sum);
        for (Map.Entry<String, Integer> entry : new LinkedHashMap<>(counts).entrySet()) new Stack<>().push(entry);
        int[] numbers = Arrays.stream("2 1".split(" ")).mapToInt(Integer::parseInt).toArray();
        Arrays.sort(numbers);
        Step step = new Step() { public int take(int from) { return from + new BitSet().size(); } };
        System.out.println(IntStream.of(numbers).map(step::take).mapToObj(String::valueOf).collect(Collectors.joining(" ")));
        System.out.println(points.stream().filter(point -> point.x > 0).map(point -> point.x).sorted().collect(Collectors.toList()));
    }

    public static void main(String[] args) throws Exception {
        read();
        collect();
        switch (Side.valueOf("LEFT")) {
            case LEFT: break;
            default: throw new IllegalStateException();
        }
        Object instance = Class.forName("Training").getDeclaredConstructor().newInstance();
        java.lang.reflect.Method method = Training.class.getDeclaredMethod("solution", int[][].class);
        method.setAccessible(true);
        method.invoke(instance, (Object) new int[2][2]);
    }
}
