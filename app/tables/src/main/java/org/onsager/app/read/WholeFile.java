package org.onsager.app.read;

import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Message;

/** Words the refusal of a file whose rows so far fill the heap, with what all of it would need. */
public final class WholeFile {
  private WholeFile() {}

  /**
   * The refusal after so many rows.
   *
   * @param share of the file that they are, or NaN if that is not known
   * @param bytes what they need
   * @param others what is needed however many rows there are
   * @param wayOut what to do besides raising the limit, as the start of a sentence
   */
  public static InvalidInputException refusal(
      DataFile file, long rows, double share, double bytes, double others, Message wayOut) {
    boolean known = share > 0 && share <= 1;
    double needed = others + (known ? bytes / share : bytes);
    String extent = !known ? "up to row " + rows + " alone" : "as a whole";
    return new InvalidInputException(
        Message.of(Memory.shortage(needed, file + ", " + extent + ","), ".")
            .mend(
                "%s, or %s%s.",
                wayOut,
                Memory.largerHeap(needed),
                known ? "" : " for these rows, and more in step with any that follow"));
  }
}
