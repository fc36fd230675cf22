package org.onsager.core;

/** Refuses work that cannot fit in the heap before it starts. */
public final class Memory {
  /** The rest is left to the data already loaded and to the garbage collector. */
  private static final double USABLE_SHARE = 0.8;

  private static final double HEAP_STEP = 128 << 20;

  private Memory() {}

  /** Whether the heap's limit leaves room for so many bytes. */
  public static boolean fits(double bytes) {
    return bytes <= USABLE_SHARE * Runtime.getRuntime().maxMemory();
  }

  /**
   * Throws unless the bytes fit.
   *
   * @param what the subject of the message, such as "A kernel on 1000000 rows"
   * @param wayOut a sentence that says what to do instead
   */
  public static void require(double bytes, String what, String wayOut) {
    require(bytes, what, Message.of(wayOut));
  }

  /** The same, with a way out that names settings. */
  public static void require(double bytes, String what, Message wayOut) {
    if (!fits(bytes)) {
      throw new InvalidInputException(Message.of(shortage(bytes, what), ".").mend("%s", wayOut));
    }
  }

  /** For example: "X needs about 8 GB, and the Java heap is limited to 2.1 GB". */
  public static String shortage(double bytes, String what) {
    return what
        + " needs about "
        + gigabytes(bytes)
        + ", and the Java heap is limited to "
        + gigabytes((double) Runtime.getRuntime().maxMemory());
  }

  /**
   * For example: "raise the limit, as in ONSAGER_OPTS=-Xmx3g", with a heap that holds these bytes.
   */
  public static String largerHeap(double bytes) {
    // A collector may keep a third of the heap for new objects. The last step is for the program.
    long steps = (long) Math.ceil(1.5 * bytes / HEAP_STEP) + 1;
    return "raise the limit, as in ONSAGER_OPTS=-Xmx"
        + (steps < 8 ? 128 * steps + "m" : ((steps - 1) / 8 + 1) + "g");
  }

  private static String gigabytes(double bytes) {
    return Numbers.rounded(bytes / 1e9, 2) + " GB";
  }
}
