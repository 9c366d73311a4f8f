package _grader; // in the default package, a student's Math or Class would hide the JDK's

import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs some or all tests of one file under JUnit 4, and reports each on descriptor 4. */
public class GraderTests {
    /** JUnit's tests under each name. Several are its rows. */
    static final java.util.Map<String, java.util.Set<Description>> collected = new java.util.LinkedHashMap<>();
    /** Our id for each of them that is to run. */
    static final java.util.Map<Description, String> ids = new java.util.HashMap<>();

    static String nameOf(Description test) {
        return idOf(test.getClassName(), String.valueOf(test.getMethodName()).replaceAll("(?s)[\\[(].*", "").trim());
    }

    static java.util.List<Description> below(Description test) {
        java.util.List<Description> tests = new java.util.ArrayList<>();
        if (test.isTest() && test.getMethodName() != null && !test.getMethodName().equals("initializationError")) {
            tests.add(test);
        }
        test.getChildren().forEach(child -> tests.addAll(below(child)));
        return tests;
    }

    static boolean hasTests(Class<?> type) {
        boolean has = type.isAnnotationPresent(RunWith.class) || junit.framework.TestCase.class.isAssignableFrom(type);
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (java.lang.reflect.Method method : owner.getDeclaredMethods()) {
                has |= method.isAnnotationPresent(org.junit.Test.class);
            }
        }
        return has && !java.lang.reflect.Modifier.isAbstract(type.getModifiers());
    }

    /** Returns the runner of a class, or null if it has no tests but those that a suite has brought already. */
    static Runner collect(Class<?> type) {
        boolean known = collected.values().stream().anyMatch(tests -> tests.iterator().next().getClassName().equals(type.getName()));
        if (known || !hasTests(type)) {
            return null;
        }
        Runner runner = Request.aClass(type).getRunner();
        for (Description test : below(runner.getDescription())) {
            collected.computeIfAbsent(nameOf(test), name -> new java.util.LinkedHashSet<>()).add(test);
        }
        return runner;
    }

    static void choose(String name, java.util.Set<Description> tests) {
        found(name);
        int count = listing && tests.size() > 1 ? tests.size() : rows.getOrDefault(name, 0), index = 0;
        for (Description test : tests) {
            String id = count == 0 ? name : name + "[" + (index++ % count + 1) + "/" + count + "]";
            if (listing || wanted.contains(id)) {
                ids.put(test, id);
            }
        }
    }

    static void run(java.util.Set<Class<?>> classes, java.util.Set<Class<?>> others) throws Exception {
        java.util.List<Runner> runners = new java.util.ArrayList<>();
        classes.forEach(type -> runners.add(collect(type)));
        runners.removeIf(java.util.Objects::isNull);
        others.stream().filter(type -> !type.isAnnotationPresent(RunWith.class)).forEach(type -> collect(type)); // a runner may call the student
        collected.forEach(GraderTests::choose);
        for (Runner runner : runners) {
            java.util.List<Description> tests = below(runner.getDescription());
            tests.removeIf(test -> !ids.containsKey(test));
            tests.forEach(test -> left.merge(ids.get(test), 1, Integer::sum));
            if (!tests.isEmpty() && !listing) {
                new Chosen().apply(runner);
            }
            // With none, JUnit has refused the class, and says why when it is run.
            if (!tests.isEmpty() || below(runner.getDescription()).isEmpty()) {
                JUnitCore core = new JUnitCore();
                core.addListener(new Listener());
                core.run(runner);
            }
        }
    }

    static class Chosen extends Filter {
        public boolean shouldRun(Description test) {
            return below(test).stream().anyMatch(ids::containsKey);
        }

        public String describe() {
            return "the cases";
        }
    }

    static class Listener extends RunListener {
        public void testStarted(Description test) {
            if (ids.containsKey(test)) {
                begin(ids.get(test));
            }
        }

        public void testFailure(Failure failure) {
            Description test = failure.getDescription();
            if (test.isSuite()) { // as when @BeforeClass throws
                reportBelow(test, id -> failed(id, failure.getException()));
            } else if (ids.containsKey(test)) {
                row = test.getMethodName().replaceFirst("^[^\\[(]*", "");
                failed(ids.get(test), failure.getException());
                row = "";
            } else if (below(test).isEmpty()) {
                raised("unloaded", "", failure.getException());
            }
        }

        public void testAssumptionFailure(Failure failure) {
            if (ids.containsKey(failure.getDescription())) {
                say("skip", ids.get(failure.getDescription()), failure.getMessage());
            } else {
                reportBelow(failure.getDescription(), id -> say("skip", id, failure.getMessage()));
            }
        }

        public void testIgnored(Description test) {
            reportBelow(test, id -> say("skip", id));
        }

        /** Reports on the tests at or below one of JUnit's, which it has not started. */
        void reportBelow(Description test, java.util.function.Consumer<String> report) {
            below(test).stream().filter(ids::containsKey).map(ids::get).forEach(id -> {
                begin(id);
                report.accept(id);
                end(id);
            });
        }

        public void testFinished(Description test) {
            if (ids.containsKey(test)) {
                say("pass", ids.get(test));
                end(ids.get(test));
            }
        }
    }

{{common}}}
