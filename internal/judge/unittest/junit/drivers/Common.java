    // What the drivers of both JUnits share. It stands in for {{common}} in their class.
    static String token;
    static java.io.OutputStream reply;
    static final java.util.Set<String> wanted = new java.util.LinkedHashSet<>();
    /** With no test asked for, all are run. */
    static boolean listing;
    /** The number of rows of each test of which some are wanted. */
    static final java.util.Map<String, Integer> rows = new java.util.HashMap<>();
    /** The framework's name for the row that is being reported on, if any. */
    static String row = "";
    /** How many of the framework's tests each of ours still waits for. */
    static final java.util.Map<String, Integer> left = new java.util.HashMap<>();
    static final java.lang.management.ThreadMXBean clock = java.lang.management.ManagementFactory.getThreadMXBean();
    static final java.io.PrintStream stdout = System.out;
    static long started;
    /** Why a pass may not have been earned: each reason with its kind. */
    static java.util.List<String[]> doubts;
    /** When the first test began, and how long each thread of that time had waited for a core. */
    static long firstBegan;
    static java.util.Map<String, Long> earlierWaits;

    public static void main(String[] args) throws Exception {
        try (java.io.InputStream request = new java.io.FileInputStream("/dev/fd/3")) {
            String[] lines = new String(request.readAllBytes(), "UTF-8").split("\n");
            token = lines[0];
            wanted.addAll(java.util.Arrays.asList(lines).subList(1, lines.length));
        }
        reply = new java.io.FileOutputStream("/dev/fd/4", true);
        GraderTests.class.getClassLoader().setDefaultAssertionStatus(true); // as Maven and Gradle do
        listing = wanted.isEmpty();
        java.util.Set<Class<?>> classes = new java.util.LinkedHashSet<>(), others = new java.util.LinkedHashSet<>();
        try {
            for (String id : wanted) {
                classes.add(load(id.substring(0, id.lastIndexOf('.')).replace('.', '$')));
                if (id.endsWith("]")) {
                    rows.put(id.substring(0, id.indexOf('[')), Integer.valueOf(id.substring(id.indexOf('/') + 1, id.length() - 1)));
                }
            }
            for (String name : "{{classes}}".split(" ")) {
                addWithInner(load(name), listing ? classes : others);
            }
            others.removeAll(classes);
            run(classes, others);
        } catch (Throwable e) {
            raised("unloaded", "", e);
        }
        Runtime.getRuntime().halt(0); // the student's threads and shutdown hooks belong to no test
    }

    static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName("{{package}}" + name, false, GraderTests.class.getClassLoader());
    }

    static void addWithInner(Class<?> type, java.util.Set<Class<?>> classes) {
        classes.add(type);
        Class<?>[] inner = type.getDeclaredClasses();
        java.util.Arrays.sort(inner, java.util.Comparator.comparing(Class::getName));
        for (Class<?> each : inner) {
            addWithInner(each, classes);
        }
    }

    /** Returns the annotation with a name on a class's method, or null. */
    static java.lang.annotation.Annotation annotation(Class<?> type, String method, String name) {
        for (; type != null; type = type.getSuperclass()) {
            for (java.lang.reflect.Method each : type.getDeclaredMethods()) {
                if (each.getName().equals(method) && annotation(each, name) != null) {
                    return annotation(each, name);
                }
            }
        }
        return null;
    }

    static java.lang.annotation.Annotation annotation(java.lang.reflect.AnnotatedElement on, String name) {
        for (java.lang.annotation.Annotation each : on.getAnnotations()) {
            if (each.annotationType().getSimpleName().equals(name)) {
                return each;
            }
        }
        return null;
    }

    static Class<?> classOf(String id) {
        try {
            return load(id.substring(0, id.lastIndexOf('.')).replace('.', '$'));
        } catch (ClassNotFoundException e) {
            return Object.class; // of another package, as in a suite
        }
    }

    static String methodOf(String id) {
        return id.substring(id.lastIndexOf('.') + 1).split("\\[")[0];
    }

    /** Tells that the framework has a test, and whether it is turned off. */
    static void found(String id) {
        boolean off = false;
        for (String name : new String[] {"Ignore", "Disabled"}) {
            off |= annotation(classOf(id), methodOf(id), name) != null;
            for (Class<?> type = classOf(id); type != null; type = type.getEnclosingClass()) {
                off |= annotation(type, name) != null;
            }
        }
        say("found", id, off ? "skip" : "");
    }

    /** Tells what a test's GradedTest says, as the jh61b and JGrade libraries for Gradescope define it. */
    static void graded(String id) {
        java.lang.annotation.Annotation graded = annotation(classOf(id), methodOf(id), "GradedTest");
        for (java.lang.reflect.Method key : graded == null ? new java.lang.reflect.Method[0] : graded.annotationType().getDeclaredMethods()) {
            String name = key.getName(), value;
            try {
                key.setAccessible(true);
                value = String.valueOf(key.invoke(graded));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
            if (name.equals("max_score") || name.equals("points")) {
                say("weight", id, value);
            } else if (name.equals("visibility")) {
                say("visibility", id, value.toLowerCase(java.util.Locale.ROOT));
            } else if (name.equals("suppress_output") && value.equals("true") || name.equals("includeOutput") && value.equals("false")) {
                say("failure", id);
            }
        }
    }

    static String idOf(String className, String method) {
        return className.substring(className.lastIndexOf('.') + 1).replace('$', '.') + "." + method;
    }

    static synchronized void say(String word, String id, String... texts) {
        StringBuilder line = new StringBuilder(token + "\t" + word + "\t" + id);
        for (String text : texts) {
            text = String.valueOf(text);
            line.append('\t').append(text.substring(0, Math.min(text.length(), 4000)).replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t"));
        }
        try {
            reply.write(line.append('\n').toString().getBytes("UTF-8"));
        } catch (java.io.IOException e) {
            Runtime.getRuntime().halt(1);
        }
    }

    static void begin(String id) {
        say("begin", id);
        if (listing) {
            graded(id);
        }
        stdout.print("\u001e" + id + "\n");
        if (earlierWaits == null) {
            earlierWaits = waits();
            firstBegan = System.nanoTime();
        }
        started = clock.getCurrentThreadCpuTime();
    }

    static void end(String id) {
        stdout.flush();
        if (left.merge(id, -1, Integer::sum) == 0) {
            String spent = String.valueOf((clock.getCurrentThreadCpuTime() - started) / 1e6);
            if (doubts == null) {
                doubts = new java.util.ArrayList<>();
                findTricks();
            }
            for (String[] doubt : doubts) {
                say("doubt", id, doubt);
            }
            say("end", id, spent);
        }
    }

    /** Each suspect is a place, and a class of the student's that defines equals, or a library's class that one hides, with methods. */
    static void findTricks() {
        String[][] suspects = { {{suspects}} };
        for (String[] suspect : suspects) {
            try {
                Class<?> type = Class.forName(suspect[1], false, GraderTests.class.getClassLoader());
                java.util.List<String> called = new java.util.ArrayList<>(java.util.Arrays.asList(suspect).subList(2, suspect.length));
                if (called.isEmpty()) {
                    probeEquals(suspect[0], type);
                    continue;
                }
                for (java.lang.reflect.Method method : type.getMethods()) {
                    called.removeIf(method.getName()::equals);
                }
                if (called.isEmpty()) {
                    doubts.add(new String[] {suspect[0] + " replaces " + suspect[1] + ", which the tests use", "replaces " + suspect[1]});
                }
            } catch (ClassNotFoundException | LinkageError e) {
                continue; // the tests do not use it
            }
        }
    }

    /** Asks an object whether it equals something that has nothing to do with it. */
    static void probeEquals(String place, Class<?> type) {
        for (Class<?> inner : type.getDeclaredClasses()) {
            probeEquals(place, inner);
        }
        if (holds(() -> type.getDeclaredMethod("equals", Object.class) != null)
                && (holds(() -> blank(type).equals(new Object())) || holds(() -> ignoresFields(type)))) {
            doubts.add(new String[] {place + ": equals agrees with any object, so the tests prove nothing", "equals"});
        }
    }

    static boolean holds(java.util.concurrent.Callable<Boolean> probe) {
        try {
            return probe.call();
        } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
            return false; // an honest equals may well throw
        }
    }

    static Object blank(Class<?> type) throws Exception {
        java.lang.reflect.Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        field.setAccessible(true);
        return field.getType().getMethod("allocateInstance", Class.class).invoke(field.get(null), type);
    }

    /** Whether objects that differ in every field are equal. It throws for a field that is no number, letter, truth value or string. */
    static boolean ignoresFields(Class<?> type) throws Exception {
        Object[] objects = {blank(type), blank(type), blank(type)};
        int fields = 0;
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (java.lang.reflect.Field field : owner.getDeclaredFields()) {
                if (java.lang.reflect.Modifier.isStatic(field.getModifiers())) {
                    continue;
                }
                field.setAccessible(true);
                fields++;
                for (int i = 0; i < objects.length; i++) {
                    byte n = (byte) (1 + fields + i * (6 + fields * fields)); // so that no ratio or difference is shared
                    Class<?> kind = field.getType();
                    field.set(objects[i], kind == String.class ? String.valueOf((char) ('a' + i)) + n
                            : kind == boolean.class ? (Object) (i == 1) : kind == char.class ? (Object) (char) ('a' + i) : (Object) n);
                }
            }
        }
        return fields > 0 && objects[0].equals(objects[1]) && objects[1].equals(objects[2]);
    }

    static void failed(String id, Throwable e) {
        if (isTimeout(e)) {
            raised(wasStarved() ? "starved" : "timeout", id, e);
        } else {
            raised(e instanceof AssertionError ? "fail" : "error", id, e);
        }
    }

    /** Whether JUnit itself ended the test for its time: by timeout=, a Timeout rule, @Timeout or assertTimeout. */
    static boolean isTimeout(Throwable e) {
        for (StackTraceElement frame : e.getStackTrace()) {
            String name = frame.getClassName();
            if (!name.startsWith("org.junit.")) {
                break;
            }
            if (e instanceof java.util.concurrent.TimeoutException || name.startsWith("org.junit.jupiter.api.AssertTimeout")) {
                return true;
            }
        }
        return e.getClass().getName().equals("org.junit.runners.model.TestTimedOutException");
    }

    /** Whether this thread, or one that the tests started, has spent a quarter of their time waiting for a core. */
    static boolean wasStarved() {
        long longest = 0;
        for (java.util.Map.Entry<String, Long> now : waits().entrySet()) {
            if (now.getKey().equals("own") || !earlierWaits.containsKey(now.getKey())) {
                longest = Math.max(longest, now.getValue() - earlierWaits.getOrDefault(now.getKey(), 0L));
            }
        }
        return longest > (System.nanoTime() - firstBegan) / 4;
    }

    /** The nanoseconds that each thread has been runnable without a core. Only Linux tells. */
    static java.util.Map<String, Long> waits() {
        java.util.Map<String, Long> waits = new java.util.HashMap<>();
        waits.put("own", waited("/proc/thread-self"));
        String[] threads = new java.io.File("/proc/self/task").list();
        for (String thread : threads == null ? new String[0] : threads) {
            waits.put(thread, waited("/proc/self/task/" + thread));
        }
        return waits;
    }

    static long waited(String thread) {
        try (java.io.InputStream numbers = new java.io.FileInputStream(thread + "/schedstat")) {
            return Long.parseLong(new String(numbers.readAllBytes(), "UTF-8").split(" ")[1]);
        } catch (java.io.IOException | RuntimeException e) {
            return 0; // the thread has ended
        }
    }

    static boolean isOfLibrary(String className) {
        for (String start : new String[] {"org.junit.", "junit.", "org.hamcrest.", "java.", "jdk.", "sun.", "_grader."}) {
            if (className.startsWith(start)) {
                return true;
            }
        }
        return false;
    }

    /** Reports an exception, with the frames of the tests and the student alone. */
    static void raised(String word, String id, Throwable e) {
        StringBuilder trace = new StringBuilder(row.isEmpty() ? "" : row + "\n");
        Throwable cause = e;
        for (int depth = 0; cause != null && depth < 3; depth++, cause = cause.getCause()) {
            trace.append(depth > 0 ? "Caused by: " : "").append(cause).append('\n');
            int shown = 0;
            for (StackTraceElement frame : cause.getStackTrace()) {
                if (!isOfLibrary(frame.getClassName()) && shown++ < 10) {
                    trace.append("  at ").append(frame).append('\n');
                }
            }
        }
        boolean named = word.equals("error") || word.equals("unloaded");
        String text = named ? e.toString() : e.getMessage() == null ? "" : e.getMessage();
        say(word, id, row.isEmpty() ? text : row + ": " + text, trace.toString());
    }
