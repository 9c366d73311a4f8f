import static org.junit.Assert.*;

import org.junit.*;
import org.junit.runner.JUnitCore;

/** Uses JUnit 4 as the driver and common tests do. The classes that it loads go into a class-data archive. */
public class TrainingTests {
    @BeforeClass public static void first() {}
    @Before public void before() {}
    @After public void after() {}
    @Test public void fails() { assertEquals("a", "b"); }
    @Test(expected = IllegalStateException.class) public void raises() { throw new IllegalStateException(); }
    @Test(timeout = 60000) public void passes() { assertArrayEquals(new int[1], new int[1]); }
    @Test @Ignore public void skipped() {}

    public static void main(String[] args) throws Exception {
        java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        new JUnitCore().run(TrainingTests.class);
        Training.main(args);
    }
}
