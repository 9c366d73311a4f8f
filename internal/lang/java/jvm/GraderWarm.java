import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;

/**
 * Runs one program again and again, each time with a new class loader, thread and standard streams.
 * The program has passed allowed.txt. Whatever else could differ from a new JVM ends this one, and the case then gets a new JVM.
 * There are no lambdas here, as the first costs more than many cases.
 */
public final class GraderWarm extends ClassLoader implements Runnable {
    private static final String[][] STAND_INS = {
        {"java/lang/System", "GraderWarm$Sys"}, {"java/lang/Runtime", "GraderWarm$Run"},
        {"java/io/FileDescriptor", "GraderWarm$Descriptor"},
        {"java/io/FileInputStream", "GraderWarm$In"}, {"java/io/FileOutputStream", "GraderWarm$Out"},
        {"java/lang/invoke/LambdaMetafactory", "GraderWarm$Links"}, {"java/lang/invoke/StringConcatFactory", "GraderWarm$Links"},
        {"java/lang/runtime/SwitchBootstraps", "GraderWarm$Links"},
    };
    private static final String REQUEST = "/dev/fd/3", REPLY = "/dev/fd/4";
    private static final int MOST_OUTPUT = 8 << 20, MOST_READS = 10000, MOST_TRIES = 3;
    private static final Error EXIT = new Error();
    private static final HashMap<String, byte[]> classFiles = new HashMap<>();

    private static String folder, mainClass, encoding;
    private static boolean isCall;
    private static GraderWarm current;

    private final String[] args;
    private final Descriptor in, out = new Descriptor(), err = new Descriptor(), reply = new Descriptor();
    private final Run runtime = new Run();
    private boolean ended, hashed;
    private int nextHash;

    private GraderWarm(String[] args, byte[] input) {
        super("GraderWarm", null); // a message that shows this name is noticed by the grader
        this.args = args.clone();
        in = new Descriptor(input);
    }

    /** The arguments are the folder of the classes, the class to start, and whether it answers calls. */
    public static void main(String[] args) throws Exception {
        folder = args[0];
        mainClass = args[1];
        isCall = args[2].equals("true");
        Object charset = Runtime.version().feature() < 18 ? Charset.defaultCharset() : PrintStream.class.getMethod("charset").invoke(System.out);
        encoding = ((Charset) charset).name();
        DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream("/proc/self/fd/20")));
        OutputStream answers = new FileOutputStream("/proc/self/fd/21");
        InputStream stdin = new FileInputStream(FileDescriptor.in);
        OutputStream stdout = new FileOutputStream(FileDescriptor.out), stderr = new FileOutputStream(FileDescriptor.err);
        byte[] ready = {'0', '\n'};
        for (answers.write(ready); requests.read() >= 0; answers.write(ready)) {
            GraderWarm run = serve(readArguments(requests), stdin.readAllBytes());
            run.out.copyTo(stdout);
            run.err.copyTo(stderr);
            if (isCall) {
                try (OutputStream file = new FileOutputStream(REPLY, true)) {
                    run.reply.copyTo(file);
                }
            }
        }
    }

    private static String[] readArguments(DataInputStream requests) throws IOException {
        byte[] bytes = new byte[requests.readInt()];
        requests.readFully(bytes);
        for (byte b : bytes) require(b >= 0); // the launcher decodes them by the locale
        String[] parts = new String(bytes, StandardCharsets.US_ASCII).split("\0", -1);
        return java.util.Arrays.copyOf(parts, parts.length - 1);
    }

    /** The JDK takes identity hash codes when it first does some things. A program that takes them itself does so on every try. */
    private static GraderWarm serve(String[] args, byte[] input) throws Exception {
        Runtime runtime = Runtime.getRuntime();
        Locale locale = Locale.getDefault(), display = Locale.getDefault(Locale.Category.DISPLAY), format = Locale.getDefault(Locale.Category.FORMAT);
        for (int tries = 1; ; tries++) {
            require(tries <= MOST_TRIES);
            current = new GraderWarm(args, input);
            current.openStreams();
            // Only a full collection frees the statics of earlier runs.
            if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 6) System.gc();
            Thread thread = new Thread(current, "main");
            thread.start();
            thread.join();
            require(current.ended && Thread.activeCount() == 1);
            Locale.setDefault(locale);
            Locale.setDefault(Locale.Category.DISPLAY, display);
            Locale.setDefault(Locale.Category.FORMAT, format);
            if (!current.hashed) return current;
        }
    }

    private static void require(boolean asInNewJVM) {
        if (!asInNewJVM) Runtime.getRuntime().halt(1);
    }

    private void openStreams() throws IOException {
        Descriptor.in = in;
        Descriptor.out = out;
        Descriptor.err = err;
        Sys.setIn(new BufferedInputStream(new In(in)));
        Sys.setOut(new PrintStream(new Out(out, true), true, encoding));
        System.setErr(Sys.err = new PrintStream(new Out(err, true), true, encoding));
    }

    @Override
    public void run() {
        try {
            markHashes();
            Class<?> type = Class.forName(mainClass, false, this);
            Method main = type.getMethod("main", String[].class);
            require(Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class && main.getDeclaringClass() == type);
            main.setAccessible(true);
            main.invoke(null, (Object) args);
            end();
        } catch (Throwable thrown) {
            require(ended);
        }
    }

    /** Fixes what the run did. After an exit its thread unwinds, and what it does meanwhile goes nowhere. */
    private void end() {
        if (ended) return;
        checkHashes();
        require(!out.unflushed && !err.unflushed); // how much of it a new JVM loses depends on its version
        ended = true;
    }

    /**
     * Identity hash codes differ from a new JVM's, and with them the order of a HashMap. HotSpot draws them from an xorshift
     * generator that belongs to the thread, so four in a row foretell the fifth, unless something else has drawn one.
     */
    private void markHashes() {
        int first = new Object().hashCode(), last = 0;
        for (int i = 0; i < 3; i++) last = new Object().hashCode();
        first ^= first << 11;
        nextHash = last ^ last >>> 19 ^ first ^ first >>> 8;
    }

    private void checkHashes() {
        int unknown = 1 << 31 | 1 << 23 | 1 << 12; // a hash code lacks the generator's top bit
        hashed |= !ended && ((new Object().hashCode() ^ nextHash) & ~unknown) != 0;
        markHashes();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("GraderWarm")) return Class.forName(name);
        Class<?> type = findLoadedClass(name);
        if (type != null) return type;
        checkHashes();
        try {
            byte[] data = classFiles.get(name);
            if (data == null) classFiles.put(name, data = withStandIns(read(folder + "/" + name.replace('.', '/') + ".class")));
            type = defineClass(name, data, 0, data.length);
            // Linking a lambda would take these hash codes.
            Class<?> array = type;
            for (int i = 0; i < 3 && array.hashCode() != 0; i++) array = java.lang.reflect.Array.newInstance(array, 0).getClass();
        } catch (Throwable failure) {
            require(false);
        }
        markHashes();
        return type;
    }

    private static byte[] read(String file) throws IOException {
        try (InputStream stream = new FileInputStream(file)) {
            return stream.readAllBytes();
        }
    }

    /** Renames classes in the texts of a class file's constant pool. */
    private static byte[] withStandIns(byte[] data) {
        final String sizes = "000448822444400324"; // by tag, but for the last
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        int at = 10, copied = 0;
        for (int left = (data[8] & 255) * 256 + (data[9] & 255) - 1; left > 0; left--) {
            int tag = data[at++];
            if (tag == 5 || tag == 6) left--;
            if (tag != 1) {
                at += tag < sizes.length() ? sizes.charAt(tag) - '0' : 4;
                continue;
            }
            int length = (data[at] & 255) * 256 + (data[at + 1] & 255);
            String text = new String(data, at + 2, length, StandardCharsets.ISO_8859_1), renamed = text;
            if (text.contains("java/")) {
                for (String[] pair : STAND_INS) {
                    renamed = renamed.equals(pair[0]) ? pair[1] : renamed.replace("L" + pair[0] + ";", "L" + pair[1] + ";");
                }
            }
            if (!renamed.equals(text)) {
                changed.write(data, copied, at - copied);
                changed.write(renamed.length() >> 8);
                changed.write(renamed.length());
                changed.writeBytes(renamed.getBytes(StandardCharsets.ISO_8859_1));
                copied = at + 2 + length;
            }
            at += 2 + length;
        }
        changed.write(data, copied, data.length - copied);
        return changed.toByteArray();
    }

    /** Stands in for System. */
    public static final class Sys {
        public static InputStream in;
        public static PrintStream out, err;

        public static void setIn(InputStream stream) { System.setIn(in = stream); }
        public static void setOut(PrintStream stream) { System.setOut(out = stream); }
        public static void arraycopy(Object from, int i, Object to, int j, int n) { System.arraycopy(from, i, to, j, n); }
        public static long currentTimeMillis() { return System.currentTimeMillis(); }
        public static long nanoTime() { return System.nanoTime(); }
        public static void gc() { System.gc(); }
        public static String lineSeparator() { return System.lineSeparator(); }
        public static String getProperty(String key) { return getProperty(key, null); }

        public static String getProperty(String key, String otherwise) {
            require(key != null && (key.equals("ONLINE_JUDGE") || key.equals("line.separator") || System.getProperty(key) == null));
            return System.getProperty(key, otherwise);
        }

        public static void exit(int status) {
            require(status == 0 || current.ended);
            current.end();
            throw EXIT;
        }
    }

    /** Stands in for Runtime. */
    public static final class Run {
        public static Run getRuntime() { return current.runtime; }
        public void exit(int status) { Sys.exit(status); }
        public void halt(int status) { Sys.exit(status); }
        public long totalMemory() { return freeMemory(); }

        public long freeMemory() {
            require(false);
            return 0;
        }
    }

    /** Stands in for FileDescriptor. It holds a file in memory, so that a run can be made again. */
    public static final class Descriptor {
        public static Descriptor in, out, err;

        private byte[] data;
        private int at, calls;
        private boolean closed, unflushed;

        private Descriptor() { this(new byte[256]); }
        private Descriptor(byte[] data) { this.data = data; }

        /** Makes as many system calls as the program would have made, so that they take their time. */
        private void copyTo(OutputStream file) throws IOException {
            int step = at / Math.max(calls, 1) + 1;
            for (int from = 0; from < at; from += step) file.write(data, from, Math.min(step, at - from));
        }
    }

    /** Stands in for FileInputStream. */
    public static final class In extends InputStream {
        private final Descriptor file;

        public In(Descriptor file) {
            require(file == current.in);
            this.file = file;
        }

        public In(String name) throws IOException {
            require(isCall && REQUEST.equals(name));
            file = new Descriptor(GraderWarm.read(REQUEST));
        }

        public In(File name) throws IOException { this(""); }

        @Override
        public int available() {
            require(!file.closed && ++file.calls < MOST_READS);
            return file.data.length - file.at;
        }

        @Override
        public int read() { return available() == 0 ? -1 : file.data[file.at++] & 255; }

        @Override
        public int read(byte[] into) { return read(into, 0, into == null ? 0 : into.length); }

        @Override
        public int read(byte[] into, int from, int most) {
            require(into != null && from >= 0 && most >= 0 && most <= into.length - from);
            int n = Math.min(most, available());
            System.arraycopy(file.data, file.at, into, from, n);
            file.at += n;
            return n == 0 && most > 0 ? -1 : n;
        }

        @Override
        public long skip(long n) { // a file can be skipped past its end, and backwards
            require(n >= 0 && n <= available());
            file.at += (int) n;
            return n;
        }

        @Override
        public void close() { file.closed = true; }
    }

    /** Stands in for FileOutputStream, and for the buffer under System.out and System.err. */
    public static final class Out extends OutputStream {
        private final Descriptor file;
        private final boolean buffered;

        private Out(Descriptor file, boolean buffered) {
            require(file == current.out || file == current.err || file == current.reply);
            this.file = file;
            this.buffered = buffered;
        }

        public Out(Descriptor file) { this(file, false); }
        public Out(String name, boolean append) { this(isCall && append && REPLY.equals(name) ? current.reply : null, false); }
        public Out(String name) { this(name, false); }
        public Out(File name) { this(""); }
        public Out(File name, boolean append) { this(""); }

        @Override
        public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }

        @Override
        public void write(byte[] bytes) { write(bytes, 0, bytes == null ? 0 : bytes.length); }

        @Override
        public void write(byte[] bytes, int from, int n) {
            if (current.ended) return;
            require(bytes != null && from >= 0 && n >= 0 && n <= bytes.length - from);
            require(!file.closed && n <= MOST_OUTPUT - file.at && (buffered || !file.unflushed));
            if (file.at + n > file.data.length) file.data = java.util.Arrays.copyOf(file.data, 2 * (file.at + n));
            System.arraycopy(bytes, from, file.data, file.at, n);
            file.at += n;
            if (!file.unflushed && n > 0) file.calls++;
            file.unflushed |= buffered && n > 0;
        }

        @Override
        public void flush() { file.unflushed &= !buffered; }

        @Override
        public void close() {
            flush();
            require(!file.unflushed);
            file.closed = true;
        }
    }

    /** Stands in for the factories of lambdas, joined strings and switches. They take hash codes that the program never sees. */
    public static final class Links {
        public static CallSite metafactory(MethodHandles.Lookup caller, String name, MethodType type, MethodType erased, MethodHandle body,
                MethodType exact) throws LambdaConversionException {
            current.checkHashes();
            return linked(LambdaMetafactory.metafactory(caller, name, type, erased, body, exact));
        }

        public static CallSite altMetafactory(MethodHandles.Lookup caller, String name, MethodType type, Object... rest)
                throws LambdaConversionException {
            current.checkHashes();
            return linked(LambdaMetafactory.altMetafactory(caller, name, type, rest));
        }

        public static CallSite makeConcatWithConstants(MethodHandles.Lookup caller, String name, MethodType type, String recipe, Object... rest)
                throws StringConcatException {
            current.checkHashes();
            return linked(StringConcatFactory.makeConcatWithConstants(caller, name, type, recipe, rest));
        }

        public static CallSite typeSwitch(MethodHandles.Lookup caller, String name, MethodType type, Object... labels) throws Exception {
            return linkSwitch("typeSwitch", caller, name, type, labels);
        }

        public static CallSite enumSwitch(MethodHandles.Lookup caller, String name, MethodType type, Object... labels) throws Exception {
            return linkSwitch("enumSwitch", caller, name, type, labels);
        }

        /** Older JDKs, which also compile this file, lack the class. */
        private static CallSite linkSwitch(String kind, Object... args) throws Exception {
            current.checkHashes();
            Method factory = Class.forName("java.lang.runtime.SwitchBootstraps")
                .getMethod(kind, MethodHandles.Lookup.class, String.class, MethodType.class, Object[].class);
            return linked((CallSite) factory.invoke(null, args));
        }

        private static CallSite linked(CallSite site) {
            current.markHashes();
            return site;
        }
    }
}
