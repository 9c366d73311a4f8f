package _grader; // in the default package, a student's Math or Class would hide the JDK's

import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs some tests of one file under JUnit 4, and reports each on descriptor 4. */
public class GraderTests {
    static String idOf(Description test) {
        return idOf(test.getClassName(), String.valueOf(test.getMethodName()).replaceAll("(?s)[\\[(].*", ""));
    }

    /** Lists our tests at or below one of JUnit's. */
    static java.util.List<String> below(Description test) {
        java.util.List<String> ids = new java.util.ArrayList<>();
        if (test.isTest() && wanted.contains(idOf(test))) {
            ids.add(idOf(test));
        }
        test.getChildren().forEach(child -> ids.addAll(below(child)));
        return ids;
    }

    static void run(java.util.Set<Class<?>> classes) {
        for (Class<?> type : classes) {
            Runner runner = Request.aClass(type).filterWith(new Filter() {
                public boolean shouldRun(Description test) {
                    return !below(test).isEmpty();
                }

                public String describe() {
                    return "the cases";
                }
            }).getRunner();
            if (below(runner.getDescription()).isEmpty()) { // JUnit refuses the class, and says why when all of it is run
                runner = Request.aClass(type).getRunner();
            }
            below(runner.getDescription()).forEach(id -> left.merge(id, 1, Integer::sum));
            JUnitCore core = new JUnitCore();
            core.addListener(new Listener());
            core.run(runner);
        }
    }

    static class Listener extends RunListener {
        public void testStarted(Description test) {
            begin(idOf(test));
        }

        public void testFailure(Failure failure) {
            Description test = failure.getDescription();
            if (test.isSuite()) { // as when @BeforeClass throws
                for (String id : below(test)) {
                    begin(id);
                    failed(id, failure.getException());
                    end(id);
                }
            } else if (wanted.contains(idOf(test))) {
                failed(idOf(test), failure.getException());
            } else {
                raised("unloaded", "", failure.getException());
            }
        }

        public void testAssumptionFailure(Failure failure) {
            say("skip", idOf(failure.getDescription()), failure.getMessage());
        }

        public void testFinished(Description test) {
            say("pass", idOf(test));
            end(idOf(test));
        }
    }

{{common}}}
