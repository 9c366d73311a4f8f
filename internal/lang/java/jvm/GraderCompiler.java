import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import javax.tools.*;

/**
 * Compiles one build after another. Each comes on standard input and its classes leave on standard output, so no student's file
 * is ever on a disk that this JVM can see. Every build gets a new compiler; only the JDK's and the jars' indexes are kept.
 */
public final class GraderCompiler extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private static final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();

    private final List<byte[]> jars;
    private final Map<List<Object>, Iterable<JavaFileObject>> listings = new HashMap<>();
    private final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

    /** The jars are pairs of a path and a digest. */
    private GraderCompiler(List<byte[]> jars) throws IOException {
        super(compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8));
        this.jars = jars;
        List<Path> classPath = new ArrayList<>();
        for (int i = 0; i < jars.size(); i += 2) classPath.add(Path.of(text(jars.get(i))));
        fileManager.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
    }

    public static void main(String[] args) throws IOException {
        DataInputStream requests = new DataInputStream(new FileInputStream("/proc/self/fd/20"));
        OutputStream answers = new FileOutputStream("/proc/self/fd/21");
        InputStream stdin = new FileInputStream(FileDescriptor.in);
        DataOutputStream stdout = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        GraderCompiler files = null;
        byte[] ready = {'0', '\n'};
        for (answers.write(ready); requests.read() >= 0; answers.write(ready)) {
            requests.readFully(new byte[requests.readInt()]);
            DataInputStream build = new DataInputStream(new BufferedInputStream(stdin));
            List<byte[]> flags = readList(build), sources = readList(build), jars = readList(build);
            if (files == null || !Arrays.deepEquals(files.jars.toArray(), jars.toArray())) {
                if (files != null) files.closeJars();
                files = new GraderCompiler(jars);
            }
            List<byte[]> result = files.compile(flags, sources);
            stdout.writeInt(result.size());
            for (byte[] part : result) {
                stdout.writeInt(part.length);
                stdout.write(part);
            }
            stdout.flush();
        }
    }

    private void closeJars() {
        try {
            close();
        } catch (IOException deleted) {
            // The working folder is emptied after each build.
        }
    }

    private static List<byte[]> readList(DataInputStream from) throws IOException {
        List<byte[]> list = new ArrayList<>();
        for (int left = from.readInt(); left > 0; left--) {
            byte[] part = new byte[from.readInt()];
            from.readFully(part);
            list.add(part);
        }
        return list;
    }

    private static String text(byte[] bytes) { return new String(bytes, StandardCharsets.UTF_8); }

    /** Returns javac's messages, then pairs of a class's name and its file. It returns nothing if javac refuses. */
    private List<byte[]> compile(List<byte[]> flags, List<byte[]> sources) {
        List<String> options = new ArrayList<>();
        for (byte[] flag : flags) options.add(text(flag));
        List<JavaFileObject> units = new ArrayList<>();
        for (int i = 0; i < sources.size(); i += 2) units.add(new Source(text(sources.get(i)), text(sources.get(i + 1))));
        StringWriter messages = new StringWriter();
        List<byte[]> result = new ArrayList<>();
        if (compiler.getTask(messages, this, null, options, null, units).call()) {
            result.add(messages.toString().getBytes(StandardCharsets.UTF_8));
            for (Map.Entry<String, ByteArrayOutputStream> made : classes.entrySet()) {
                result.add(made.getKey().getBytes(StandardCharsets.UTF_8));
                result.add(made.getValue().toByteArray());
            }
        }
        classes.clear();
        return result;
    }

    @Override
    public Iterable<JavaFileObject> list(Location place, String name, Set<JavaFileObject.Kind> kinds, boolean deep) throws IOException {
        List<Object> key = List.of(place, name, Set.copyOf(kinds), deep);
        Iterable<JavaFileObject> listing = listings.get(key);
        if (listing == null) listings.put(key, listing = super.list(place, name, kinds, deep));
        return listing;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject source) {
        return new SimpleJavaFileObject(URI.create("made:/class"), kind) {
            @Override
            public OutputStream openOutputStream() {
                classes.put(name, new ByteArrayOutputStream());
                return classes.get(name);
            }
        };
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String path, code;

        Source(String path, String code) {
            super(new File("/", path).toURI(), Kind.SOURCE);
            this.path = path;
            this.code = code;
        }

        @Override
        public String getName() { return path; }

        @Override
        public CharSequence getCharContent(boolean lenient) { return code; }
    }
}
