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

/** Runs some or all tests of one file under JUnit 5, and reports each on descriptor 4. */
public class GraderTests {
    /** Our tests that have not ended, by the keys of JUnit's. */
    static final java.util.TreeMap<String, String> ids = new java.util.TreeMap<>();
    /** While listing, the methods whose rows show only as they run. */
    static final java.util.Map<String, String> growing = new java.util.HashMap<>();
    static final java.util.List<DiscoverySelector> chosen = new java.util.ArrayList<>();

    /** A unique id, in which a row has its number alone. */
    static String keyOf(String unique) {
        return unique.replace("/[test-template-invocation:#", "/[#").replace("/[dynamic-test:#", "/[#").replace("/[dynamic-container:#", "/[#");
    }

    static void run(java.util.Set<Class<?>> classes, java.util.Set<Class<?>> others) {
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
        others.forEach(type -> selectors.add(DiscoverySelectors.selectClass(type)));
        TestPlan plan = launcher.discover(request(selectors));
        java.util.List<TestIdentifier> methods = new java.util.ArrayList<>();
        plan.getRoots().forEach(root -> collect(plan, root, methods));
        java.util.Map<String, Integer> namesakes = new java.util.LinkedHashMap<>();
        methods.forEach(method -> namesakes.merge(nameOf(method), 1, Integer::sum));
        namesakes.keySet().forEach(GraderTests::found);
        methods.forEach(method -> choose(method, namesakes.get(nameOf(method)) == 1));
        launcher.execute(request(listing ? selectors : chosen), new Listener());
    }

    static LauncherDiscoveryRequest request(java.util.List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request().selectors(selectors).build();
    }

    static String nameOf(TestIdentifier method) {
        MethodSource source = (MethodSource) method.getSource().get();
        return idOf(source.getClassName(), source.getMethodName());
    }

    static void collect(TestPlan plan, TestIdentifier node, java.util.List<TestIdentifier> methods) {
        if (node.getSource().orElse(null) instanceof MethodSource) {
            methods.add(node);
        }
        plan.getChildren(node).forEach(child -> collect(plan, child, methods));
    }

    static void choose(TestIdentifier method, boolean onlyOfItsName) {
        String name = nameOf(method), unique = method.getUniqueId();
        if (listing || wanted.contains(name)) {
            expect(unique, name);
            chosen.add(DiscoverySelectors.selectUniqueId(unique));
        }
        if (listing && method.isContainer() && onlyOfItsName) {
            growing.put(unique, name);
        }
        String[] kinds = unique.contains("/[test-factory:") ? new String[] {"dynamic-test", "dynamic-container"} : new String[] {"test-template-invocation"};
        for (int i = 1, count = rows.getOrDefault(name, 0); i <= count; i++) {
            if (wanted.contains(name + "[" + i + "/" + count + "]")) {
                expect(unique + "/[#" + i + "]", name + "[" + i + "/" + count + "]");
                for (String kind : kinds) {
                    chosen.add(DiscoverySelectors.selectUniqueId(unique + "/[" + kind + ":#" + i + "]"));
                }
            }
        }
    }

    static void expect(String key, String id) {
        ids.put(key, id);
        left.merge(id, 1, Integer::sum);
    }

    static class Listener implements TestExecutionListener {
        public void dynamicTestRegistered(TestIdentifier node) {
            String parent = node.getParentId().orElse(""), key = keyOf(node.getUniqueId());
            if (growing.containsKey(parent)) {
                ids.remove(parent);
                expect(key, growing.get(parent) + "[" + key.substring(key.lastIndexOf('#') + 1, key.length() - 1) + "/]");
            }
        }

        public void executionStarted(TestIdentifier node) {
            String key = keyOf(node.getUniqueId());
            if (ids.containsKey(key) && !growing.containsKey(key)) {
                begin(ids.get(key));
            }
        }

        public void executionSkipped(TestIdentifier node, String reason) {
            finish(node, id -> say("skip", id, reason));
        }

        public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            Throwable e = result.getThrowable().orElse(null);
            String key = keyOf(node.getUniqueId());
            if (e != null && growing.containsKey(key) && !ids.containsKey(key)) { // some of its rows were never made
                raised("unloaded", "", e);
            }
            row = key.contains("/[#") ? node.getDisplayName() : "";
            finish(node, id -> {
                if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
                    say("skip", id, e == null ? "" : e.getMessage());
                } else if (e != null) {
                    failed(id, e);
                } else if (node.isTest()) {
                    say("pass", id);
                } else if (growing.containsKey(key)) { // it has no rows
                    say("skip", id);
                }
            });
        }

        /** Reports on the test that a node is or is part of, and on those below it that never started. */
        void finish(TestIdentifier node, java.util.function.Consumer<String> report) {
            String own = keyOf(node.getUniqueId());
            for (int end = own.indexOf("]/"); end >= 0; end = own.indexOf("]/", end + 1)) {
                java.util.Optional.ofNullable(ids.get(own.substring(0, end + 1))).ifPresent(report);
            }
            for (String key : new java.util.ArrayList<>(ids.subMap(own, own + "0").keySet())) { // 0 follows /
                String id = ids.remove(key);
                say("begin", id);
                report.accept(id);
                end(id);
            }
        }
    }

{{common}}}
