package _grader; // in the default package, a student's Math or Class would hide the JDK's

import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs some tests of one file under JUnit 5, and reports each on descriptor 4. */
public class GraderTests {
    /** Our tests, by JUnit's unique ids. */
    static final java.util.Map<String, String> ids = new java.util.LinkedHashMap<>();

    static void run(java.util.Set<Class<?>> classes) {
        // A student's files on the class path must not add listeners, engines or settings.
        Thread.currentThread().setContextClassLoader(new ClassLoader(GraderTests.class.getClassLoader()) {
            public java.util.Enumeration<java.net.URL> getResources(String name) throws java.io.IOException {
                java.util.List<java.net.URL> found = java.util.Collections.list(super.getResources(name));
                found.removeIf(url -> url.getProtocol().equals("file") && (name.startsWith("META-INF/") || name.startsWith("junit-platform")));
                return java.util.Collections.enumeration(found);
            }
        });
        Launcher launcher = LauncherFactory.create(LauncherConfig.builder().enableTestExecutionListenerAutoRegistration(false).build());
        java.util.List<DiscoverySelector> selectors = new java.util.ArrayList<>();
        classes.forEach(type -> selectors.add(DiscoverySelectors.selectClass(type)));
        TestPlan plan = launcher.discover(request(selectors));
        plan.getRoots().forEach(root -> choose(plan, root));
        selectors.clear();
        ids.forEach((unique, id) -> {
            selectors.add(DiscoverySelectors.selectUniqueId(unique));
            left.merge(id, 1, Integer::sum);
        });
        launcher.execute(request(selectors), new Listener());
    }

    static LauncherDiscoveryRequest request(java.util.List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request().selectors(selectors).build();
    }

    static void choose(TestPlan plan, TestIdentifier node) {
        Object source = node.getSource().orElse(null);
        if (source instanceof MethodSource) {
            String name = idOf(((MethodSource) source).getClassName(), ((MethodSource) source).getMethodName());
            for (String id : wanted) {
                if (id.equals(name)) {
                    ids.put(node.getUniqueId(), id);
                } else if (id.startsWith(name + "[")) {
                    ids.put(node.getUniqueId() + "/[test-template-invocation:#" + id.substring(name.length() + 1, id.indexOf('/')) + "]", id);
                }
            }
        }
        plan.getChildren(node).forEach(child -> choose(plan, child));
    }

    static class Listener implements TestExecutionListener {
        public void executionStarted(TestIdentifier node) {
            if (ids.containsKey(node.getUniqueId())) {
                begin(ids.get(node.getUniqueId()));
            }
        }

        public void executionSkipped(TestIdentifier node, String reason) {
            finish(node, id -> say("skip", id, reason));
        }

        public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            Throwable e = result.getThrowable().orElse(null);
            finish(node, id -> {
                if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
                    say("skip", id, e == null ? "" : e.getMessage());
                } else if (e != null) {
                    failed(id, e);
                } else if (node.isTest()) {
                    say("pass", id);
                }
            });
        }

        /** Reports on the test that a node is or is part of, and on those below it that never started. */
        void finish(TestIdentifier node, java.util.function.Consumer<String> report) {
            String own = node.getUniqueId();
            for (String unique : new java.util.ArrayList<>(ids.keySet())) {
                if (own.startsWith(unique + "/")) {
                    report.accept(ids.get(unique));
                } else if (unique.equals(own) || unique.startsWith(own + "/")) {
                    String id = ids.remove(unique);
                    say("begin", id);
                    report.accept(id);
                    end(id);
                }
            }
        }
    }

{{common}}}
