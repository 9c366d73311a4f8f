import java.io.ByteArrayOutputStream;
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
    // For each function: its class, the reply if it has none, and the reply if no method fits.
    static final String[][] FUNCTIONS = {/* functions */};
    static byte[] request;
    static int at;
    static char tag;
    static final ByteArrayOutputStream out = new ByteArrayOutputStream();

    static long number() {
        int start = at;
        while (request[at++] != ' ') {}
        tag = (char) request[start];
        return Long.parseLong(new String(request, start + 1, at - start - 2, StandardCharsets.UTF_8));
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
        if (tag == 'b') return n != 0;
        if (tag == 's') {
            String s = new String(request, at, (int) n, StandardCharsets.UTF_8);
            at += (int) n;
            if (raw == char[].class) return s.toCharArray();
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

    static void text(String s) {
        byte[] bytes = s.getBytes(StandardCharsets.UTF_8);
        out.write(bytes, 0, bytes.length);
    }

    static void put(char kind, Object n) { text(new StringBuilder().append(kind).append(n).append(' ').toString()); }

    static void put(Object v) {
        if (v instanceof char[]) v = new String((char[]) v);
        if (v instanceof java.util.Collection) v = ((java.util.Collection<?>) v).toArray();
        if (v == null) put('n', 0);
        else if (v instanceof Boolean) put('b', (Boolean) v ? 1 : 0);
        else if (v instanceof Double || v instanceof Float) put('f', Double.doubleToLongBits(((Number) v).doubleValue()));
        else if (v instanceof Integer || v instanceof Long || v instanceof Short || v instanceof Byte || v instanceof java.math.BigInteger) put('i', v);
        else if (v.getClass().isArray()) {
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

    /** Returns false when the arguments do not fit the method. */
    static boolean call(Method method, int count) {
        Object[] args = new Object[count];
        Object self = null;
        try {
            for (int i = 0; i < count; i++) args[i] = get(method.getGenericParameterTypes()[i]);
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                self = constructor.newInstance();
            }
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
            reply[1] = method.invoke(self, args);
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
        if (function[0].isEmpty()) {
            text(function[1]);
            return;
        }
        Method[] methods = Class.forName(function[0]).getDeclaredMethods();
        // Of several that would fit, the order must not be left to the JVM.
        java.util.TreeMap<String, Method> named = new java.util.TreeMap<>();
        for (Method method : methods) {
            if (method.getName().replace("_", "").equalsIgnoreCase(name) && method.getParameterCount() == count && !method.isBridge()) {
                named.put(java.util.Arrays.toString(method.getParameterTypes()).replace("double", "~").replace("float", "~~"), method);
            }
        }
        for (Method method : named.values()) {
            at = start;
            if (call(method, count)) return;
        }
        text(function[2]);
    }

    public static void main(String[] args) throws Exception {
        try (FileInputStream in = new FileInputStream("/dev/fd/3"); FileOutputStream reply = new FileOutputStream("/dev/fd/4", true)) {
            request = in.readAllBytes();
            try {
                answer();
            } catch (ExceptionInInitializerError error) {
                raised("unloaded", error.getCause());
            }
            out.writeTo(reply);
        }
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }
}
