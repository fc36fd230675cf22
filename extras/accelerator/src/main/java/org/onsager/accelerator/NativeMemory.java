package org.onsager.accelerator;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;

/**
 * Refuses work space off the heap that the machine does not have. The heap's limit does not cover
 * it, and Linux grants it only to kill the process when it is used.
 */
final class NativeMemory {
  /** Less than this is not worth loading the management classes for. */
  private static final double SMALL = 1e8;

  private NativeMemory() {}

  /**
   * Throws unless so many bytes fit beside the heap's contents, in the machine or its container.
   */
  static void require(double bytes, String what) {
    if (bytes > SMALL
        && ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean system) {
      Runtime runtime = Runtime.getRuntime();
      double left =
          (double) system.getTotalMemorySize() - (runtime.totalMemory() - runtime.freeMemory());
      if (bytes > left) {
        throw InvalidInputException.of(
            "%s needs about %s GB outside the Java heap, and the machine has %s GB beside what the"
                + " heap holds. Make the problem smaller, or use a machine with more memory.",
            what, Numbers.rounded(bytes / 1e9, 2), Numbers.rounded(Math.max(0, left) / 1e9, 2));
      }
    }
  }
}
