import static org.junit.jupiter.api.Assertions.*;

import java.util.*;
import org.junit.jupiter.api.*;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** Uses JUnit 5 as the driver and common tests do. The classes that it loads go into a class-data archive. */
public class TrainingTests {
    @BeforeAll static void first() {}
    @BeforeEach void before() {}
    @AfterEach void after() {}
    @Test void fails() { assertEquals("a", "b"); }
    @Test void raises() { throw new IllegalStateException(); }
    @Test @Disabled void skipped() {}
    @Nested class Inner { @Test void passes() {} }

    @Test @DisplayName("passes")
    void passes() {
        assertAll(() -> assertTrue(true), () -> assertFalse(false), () -> assertNull(null), () -> assertNotNull(""));
        assertArrayEquals(new int[1], new int[1]);
        assertThrows(IllegalStateException.class, this::raises);
    }

    public static void main(String[] args) throws Exception {
        java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        Launcher launcher = LauncherFactory.create(LauncherConfig.builder().enableTestExecutionListenerAutoRegistration(false).build());
        TestPlan plan = launcher.discover(request(List.of(DiscoverySelectors.selectClass(TrainingTests.class))));
        List<DiscoverySelector> chosen = new ArrayList<>();
        for (TestIdentifier root : plan.getRoots()) {
            plan.getDescendants(root).forEach(node -> chosen.add(DiscoverySelectors.selectUniqueId(node.getUniqueId())));
        }
        launcher.execute(request(chosen), new TestExecutionListener() {});
        Training.main(args);
    }

    static LauncherDiscoveryRequest request(List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request().selectors(selectors).build();
    }
}
