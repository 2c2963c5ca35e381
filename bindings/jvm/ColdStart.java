import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import rulesmith.Pack;

/**
 * Measures the CPU time from before either jar is loaded to a pack's first sample.
 *
 * <p>Usage: {@code java -cp JAR bindings/jvm/ColdStart.java PATH}, with rules or a compiled pack
 */
public final class ColdStart {
    private ColdStart() {
    }

    /** Prints the CPU time from nothing to a first sample. */
    public static void main(String[] arguments) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = threads.getCurrentThreadCpuTime();
        Pack.load(Path.of(arguments[0])).generator().sample("bench", 0).parts();
        System.out.printf("%.2f s of this thread's CPU%n", (threads.getCurrentThreadCpuTime() - start) / 1e9);
    }
}
