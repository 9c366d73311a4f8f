import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.lang.Character;
import java.lang.Number;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.nio.charset.StandardCharsets;

/** Calls the student's methods by reflection. The library's names are imported or written in full, as the student may have a List or a Character of their own. */
public class GraderCalls {
    // For each function: the replies for missing, unfit and unserved, and then the classes that have it.
    static final String[][] FUNCTIONS = {/* functions */};
    static byte[] request;
    static int at;
    static char tag;
    static boolean unserved; // a method may be right, but could not be called
    static byte[] out = new byte[256];
    static int used;

    static FileOutputStream channel;
    static long startCpu, startWall;

    /** The clock takes longer to load than a small request to read. */
    static void step(String name) {
        if (request.length < 1 << 20) return;
        try {
            long cpu = ((com.sun.management.OperatingSystemMXBean) java.lang.management.ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime();
            if (startWall == 0) {
                startCpu = cpu; // the JVM may have served other cases
                startWall = System.nanoTime();
            }
            put('t', 3);
            put(name);
            put('i', cpu - startCpu);
            put('i', System.nanoTime() - startWall);
            channel.write(out, 0, used);
            used = 0;
        } catch (java.io.IOException | LinkageError noClock) {
            used = 0;
        }
    }

    static long number() {
        tag = (char) request[at++];
        boolean negative = request[at] == '-';
        long n = 0;
        for (at += negative ? 1 : 0; request[at] != ' '; at++) n = n * 10 + request[at] - '0';
        at++;
        return negative ? -n : n;
    }

    static Class<?> erased(Type type) {
        if (type instanceof ParameterizedType) return erased(((ParameterizedType) type).getRawType());
        if (type instanceof TypeVariable) return erased(((TypeVariable<?>) type).getBounds()[0]);
        if (type instanceof GenericArrayType) return java.lang.reflect.Array.newInstance(erased(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        return (Class<?>) type;
    }

    static Object get(Type type) throws Exception {
        if (type instanceof WildcardType) type = ((WildcardType) type).getUpperBounds()[0];
        Class<?> raw = erased(type);
        long n = number();
        unserved |= !raw.isPrimitive() && !raw.isArray() && !raw.getName().startsWith("java.");
        if (tag == 'a' && raw == int[].class && request.length > at && request[at] == 'i') { // reflection would take ten times as long
            int[] numbers = new int[(int) n];
            for (int i = 0; i < n; i++) {
                long item = number();
                if (item != (numbers[i] = (int) item)) throw new IllegalArgumentException();
            }
            return numbers;
        }
        if (tag == 'b') return n != 0;
        if (tag == 's') {
            String s = new String(request, at, (int) n, StandardCharsets.UTF_8);
            at += (int) n;
            if (raw == char[].class) return s.toCharArray();
            if (raw == StringBuilder.class) return new StringBuilder(s);
            return (raw == char.class || raw == Character.class) && s.length() == 1 ? (Object) s.charAt(0) : s;
        }
        if (tag == 'a' && raw.isArray()) {
            Object array = java.lang.reflect.Array.newInstance(raw.getComponentType(), (int) n);
            for (int i = 0; i < n; i++) java.lang.reflect.Array.set(array, i, get(raw.getComponentType()));
            return array;
        }
        if (tag == 'a') {
            @SuppressWarnings("unchecked")
            java.util.Collection<Object> list = raw.isAssignableFrom(java.util.ArrayList.class) ? new java.util.ArrayList<>()
                : raw.isInterface() ? new java.util.LinkedList<>() : (java.util.Collection<Object>) raw.getConstructor().newInstance();
            for (; n > 0; n--) list.add(get(type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : Object.class));
            return list;
        }
        double f = tag == 'f' ? Double.longBitsToDouble(n) : n;
        if (raw == float.class || raw == Float.class) return (float) f;
        if (tag == 'f' || raw == double.class || raw == Double.class) return f;
        if (raw == java.math.BigInteger.class) return java.math.BigInteger.valueOf(n);
        if (raw == long.class || raw == Long.class || n != (int) n) return n;
        return (int) n;
    }

    static void reserve(int count) {
        if (used + count > out.length) out = java.util.Arrays.copyOf(out, 2 * (used + count));
    }

    static void text(String s) {
        byte[] bytes = s.getBytes(StandardCharsets.UTF_8);
        reserve(bytes.length);
        System.arraycopy(bytes, 0, out, used, bytes.length);
        used += bytes.length;
    }

    static void put(char kind, long n) {
        reserve(22);
        out[used++] = (byte) kind;
        if (n < 0) out[used++] = '-';
        for (long rest = n; rest / 10 != 0; rest /= 10) used++;
        int digit = used++;
        do out[digit--] = (byte) ('0' + (n < 0 ? -(n % 10) : n % 10)); while ((n /= 10) != 0);
        out[used++] = ' ';
    }

    static void put(Object v) {
        if (v instanceof java.util.Optional) v = ((java.util.Optional<?>) v).orElse(null);
        if (v instanceof char[]) v = new String((char[]) v);
        if (v instanceof java.util.Collection) v = ((java.util.Collection<?>) v).toArray();
        if (v == null) put('n', 0);
        else if (v instanceof Boolean) put('b', (Boolean) v ? 1 : 0);
        else if (v instanceof Double || v instanceof Float) put('f', Double.doubleToLongBits(((Number) v).doubleValue()));
        else if (v instanceof Integer || v instanceof Long || v instanceof Short || v instanceof Byte) put('i', ((Number) v).longValue());
        else if (v instanceof java.math.BigInteger) text("i".concat(v.toString()).concat(" "));
        else if (v instanceof int[]) {
            put('a', ((int[]) v).length);
            for (int item : (int[]) v) put('i', item);
        } else if (v.getClass().isArray()) {
            int n = java.lang.reflect.Array.getLength(v);
            put('a', n);
            for (int i = 0; i < n; i++) put(java.lang.reflect.Array.get(v, i));
        } else {
            String s = v.toString();
            put(v instanceof CharSequence || v instanceof Character ? 's' : 'o', s.getBytes(StandardCharsets.UTF_8).length);
            text(s);
        }
    }

    static void raised(String how, Throwable error) {
        StringBuilder types = new StringBuilder();
        for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) types.append(type.getSimpleName()).append(' ');
        Object[] reply = {how, types.toString(), error.getMessage(), "", 0};
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().equals("GraderCalls")) {
                reply[3] = frame.getFileName();
                reply[4] = frame.getLineNumber();
                break;
            }
        }
        put(reply);
    }

    static Object instanceOf(Class<?> type) throws Exception {
        if (type.isEnum() && type.getEnumConstants().length > 0) return type.getEnumConstants()[0];
        boolean before = unserved, isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        unserved = true;
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object made = isInner ? constructor.newInstance(instanceOf(type.getEnclosingClass())) : constructor.newInstance();
        unserved = before;
        return made;
    }

    /** Returns false when the arguments do not fit the method. */
    static boolean call(Method method, int count) {
        Object[] args = new Object[count];
        Object self = null;
        try {
            for (int i = 0; i < count; i++) args[i] = get(method.getGenericParameterTypes()[i]);
            if (!Modifier.isStatic(method.getModifiers())) self = instanceOf(method.getDeclaringClass());
        } catch (InvocationTargetException error) {
            raised("unloaded", error.getCause());
            return true;
        } catch (Exception unfit) {
            return false;
        }
        Object[] reply = new Object[2 + count];
        try {
            method.setAccessible(true);
            reply[0] = "returned";
            step("call");
            reply[1] = method.invoke(self, args);
            step("reply");
        } catch (InvocationTargetException error) {
            raised("raised", error.getCause());
            return true;
        } catch (IllegalAccessException | IllegalArgumentException unfit) {
            return false;
        }
        System.arraycopy(args, 0, reply, 2, count);
        put(reply);
        return true;
    }

    static void answer() throws Exception {
        int count = (int) number() - 2;
        String[] function = FUNCTIONS[(int) number()];
        String name = (String) get(String.class);
        int start = at;
        for (int i = 3; i < function.length; i++) {
            // Of several that would fit, the order must not be left to the JVM.
            java.util.TreeMap<String, Method> named = new java.util.TreeMap<>();
            for (Method method : Class.forName(function[i]).getDeclaredMethods()) {
                if (method.getName().replace("_", "").equalsIgnoreCase(name) && method.getParameterCount() == count && !method.isBridge()) {
                    named.put(java.util.Arrays.toString(method.getParameterTypes()).replace("double", "~").replace("float", "~~"), method);
                }
            }
            for (Method method : named.values()) {
                at = start;
                if (call(method, count)) return;
            }
        }
        text(function[function.length == 3 ? 0 : unserved ? 2 : 1]);
    }

    public static void main(String[] args) throws Exception {
        try (FileInputStream in = new FileInputStream("/dev/fd/3"); FileOutputStream reply = new FileOutputStream("/dev/fd/4", true)) {
            request = in.readAllBytes();
            channel = reply;
            step("request");
            try {
                answer();
            } catch (ExceptionInInitializerError error) {
                raised("unloaded", error.getCause());
            }
            reply.write(out, 0, used);
        }
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }
}
